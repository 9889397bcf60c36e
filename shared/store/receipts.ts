import { conflict } from '../domain/failure.ts';
import { after, DAY, type Instant } from '../domain/time.ts';
import type { Receipt } from './documents.ts';
import { RECEIPT } from './kinds.ts';
import { commit } from './table/commit.ts';
import { read } from './table/read.ts';
import { retryWhileStale } from './table/retry.ts';
import { put, unchanged, type Write } from './table/writes.ts';

/** The right to use an idempotency key. It is spent by the commit that it goes into, and by no failed request. */
export interface Claim extends Omit<Receipt, 'made'> {
  keyHash: string;
}

/** The claim to a key whose receipt, if it has one, no longer counts. */
export function claimOver(receipt: Receipt | undefined, keyHash: string, fingerprint: string, now: Instant): Claim {
  return { keyHash, fingerprint, version: (receipt?.version ?? 0) + 1, expires_at: after(now, DAY) };
}

/** The receipt of the earlier request with this key, or else the claim under which this one may be the first. */
export async function claimKey(
  userId: number,
  keyHash: string,
  fingerprint: string,
  now: Instant,
): Promise<{ receipt: Receipt; claim?: undefined } | { receipt?: undefined; claim: Claim }> {
  const receipt = await read(RECEIPT.at(userId, keyHash));
  if (receipt && receipt.expires_at > now) return { receipt };
  return { claim: claimOver(receipt, keyHash, fingerprint, now) };
}

export async function isOvertaken(userId: number, { keyHash, version }: Claim): Promise<boolean> {
  return ((await read(RECEIPT.at(userId, keyHash)))?.version ?? 0) >= version;
}

/** Unless the request has committed, stops all who hold a claim for it from doing so. The key stays free for later ones. */
export function voidClaim(userId: number, held: Pick<Claim, 'keyHash' | 'fingerprint'>, now: Instant) {
  return retryWhileStale(async (): Promise<'spent' | 'void'> => {
    const { receipt, claim } = await claimKey(userId, held.keyHash, held.fingerprint, now);
    if (receipt) return receipt.fingerprint === held.fingerprint ? 'spent' : 'void';
    const expired = { version: claim.version, fingerprint: '', made: '', expires_at: new Date(0).toISOString() };
    await commit([put(RECEIPT.at(userId, held.keyHash), expired, { expires: claim.expires_at })]);
    return 'void';
  });
}

/** For an earlier commit than the one that spends the claim: it too is refused once the claim has been made void. */
export function stillHeld(userId: number, { keyHash, version }: Claim): Write {
  const otherwise = conflict('This request has been given up, or its Idempotency-Key used by another.');
  return { ...unchanged(RECEIPT.at(userId, keyHash), { version: version - 1 }), otherwise };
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
