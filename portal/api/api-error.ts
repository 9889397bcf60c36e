export { ApiError, hasStatus } from '../../shared/api-client/api-error.ts';

export const asError = (thrown: unknown): Error => (thrown instanceof Error ? thrown : new Error(String(thrown)));
