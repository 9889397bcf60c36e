import type { Caller } from '../access/caller.ts';
import { invalid } from '../domain/failure.ts';
import { LIMITS } from '../domain/limits.ts';
import { sha256 } from '../domain/secrets.ts';
import type { Instant } from '../domain/time.ts';
import { type Claim, claimKey } from '../store/receipts.ts';
import type { Body, Request } from './request.ts';

const HEADER = 'Idempotency-Key';

export const keyTaken = () => invalid(HEADER, `The ${HEADER} has already been used for another request.`);

/** Equal for a request and its repeats. */
export const fingerprintOf = ({ path, query }: Request, { identity }: Body): string =>
  sha256(JSON.stringify([path, Object.entries(query).sort(), identity]));

/** What the first request with this key made, or else this request's claim to the key. Neither, if it has none. */
export async function lookUpKey(
  request: Request,
  caller: Caller,
  body: () => Promise<Body>,
  now: Instant,
): Promise<{ made?: string; claim?: Claim }> {
  const key = request.headers[HEADER.toLowerCase()];
  if (!key) return {};
  if (key.length > LIMITS.nameCharacters) {
    throw invalid(HEADER, `The ${HEADER} header must not be longer than ${LIMITS.nameCharacters} characters.`);
  }

  const fingerprint = fingerprintOf(request, await body());
  const { receipt, claim } = await claimKey(caller.id, sha256(key), fingerprint, now);
  if (!receipt) return { claim };
  if (receipt.fingerprint !== fingerprint) throw keyTaken();
  return { made: receipt.made };
}
