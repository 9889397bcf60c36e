import { createHmac, randomBytes } from 'node:crypto';
import type { Provider } from '../../../shared/domain/sso.ts';
import { after, type Instant, MINUTE } from '../../../shared/domain/time.ts';

// Nothing is stored when a sign-in begins. Its secrets are derived from the verifier, with a key that only the server
// has. So a verifier that was made up, or whose time was changed, fits no state that the provider was given.

const ATTEMPT_LASTS = 10 * MINUTE;
const VERIFIER = /^(\d{13})\.[\w-]{43}$/;

export interface Attempt {
  state: string;
  nonce: string;
  codeVerifier: string;
}

export const newSecret = (): string => randomBytes(32).toString('base64url');

export const newVerifier = (now: Instant): string => `${Date.parse(now)}.${newSecret()}`;

export function attemptOf(verifier: string, { attempt_key }: Pick<Provider, 'attempt_key'>): Attempt {
  const derived = (purpose: string) => createHmac('sha256', attempt_key).update(`${purpose} ${verifier}`).digest('hex');
  return { state: derived('state'), nonce: derived('nonce'), codeVerifier: derived('code') };
}

/** When the attempt ends, or nothing if it has ended or never was one. */
export function endOf(verifier: string, now: Instant): Instant | undefined {
  const [, began] = VERIFIER.exec(verifier) ?? [];
  const end = began && after(new Date(Number(began)).toISOString(), ATTEMPT_LASTS);
  return end && now < end ? end : undefined;
}
