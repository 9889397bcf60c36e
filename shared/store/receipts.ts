import { sha256 } from '../domain/secrets.ts';
import { after, DAY, type Instant } from '../domain/time.ts';
import type { Receipt } from './documents.ts';
import { RECEIPT } from './kinds.ts';
import { commit } from './table/commit.ts';
import { read } from './table/read.ts';
import { put, type Write } from './table/writes.ts';

/** The right to use an idempotency key. It is spent by the commit that it goes into, and by no failed request. */
export interface Claim extends Omit<Receipt, 'made'> {
  keyHash: string;
}

/** The receipt of the earlier request with this key, or else the claim under which this one may be the first. */
export async function claimKey(
  userId: number,
  key: string,
  fingerprint: string,
  now: Instant,
): Promise<{ receipt: Receipt; claim?: undefined } | { receipt?: undefined; claim: Claim }> {
  const keyHash = sha256(key);
  const receipt = await read(RECEIPT.at(userId, keyHash));
  if (receipt && receipt.expires_at > now) return { receipt };
  return { claim: { keyHash, fingerprint, version: (receipt?.version ?? 0) + 1, expires_at: after(now, DAY) } };
}

export function receiptFor({ user_id, claim }: { user_id: number; claim?: Claim }, made: string): Write[] {
  if (!claim) return [];
  const { keyHash, ...receipt } = claim;
  return [put(RECEIPT.at(user_id, keyHash), { ...receipt, made }, { expires: receipt.expires_at })];
}

/** For a request whose receipt has no commit to go into: a dry run, or a scan once all its commits are made. */
export async function commitReceipt(actor: { user_id: number; claim?: Claim }, made: string): Promise<void> {
  if (actor.claim) await commit(receiptFor(actor, made));
}
