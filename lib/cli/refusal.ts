import type { ApiError } from '../../shared/api-client/api-error.ts';
import { BASE_PATH } from '../../shared/contract/route.ts';

const NEXT_STEPS: Record<number, string> = {
  401: 'The key may be mistyped, expired or revoked: make a new one.',
  403: 'Use the key of someone who may do this, and for a write one that is not read-only.',
  404: "Check what you named, and that the key's owner may see it.",
  429: 'Wait a minute, and run the command again.',
};

/** Which request failed, why, and what to do about it. */
export function describeRefusal({ status, message, request, requestId, cause }: ApiError): string {
  if (request === undefined) return message;
  const [method, address = ''] = request.split(' ');
  const { origin, pathname } = new URL(address);
  if (status === 0) {
    const reason = (cause instanceof Error && cause.message) || message;
    return `${origin} gave no answer (${reason}). Check the address and your connection, and that it is running.`;
  }

  const inLogs = status >= 500 && requestId ? `If it goes on, look for request ${requestId} in the logs.` : '';
  return `${method} ${pathname.replace(BASE_PATH, '')} got ${status}: ${message} ${NEXT_STEPS[status] ?? inLogs}`.trim();
}
