import pMap from 'p-map';
import type { ApiKey } from '../domain/api-key.ts';
import { conflict, Failure, UNAUTHORIZED_MESSAGE } from '../domain/failure.ts';
import { inDigits, LIMITS } from '../domain/limits.ts';
import { after, type Instant } from '../domain/time.ts';
import { findKeyWithUser, keysOfUser, removeKey } from './api-keys.ts';
import { type Actor, auditLog } from './audit.ts';
import { API_KEY, KEY_OWNER, USER } from './kinds.ts';
import { readMany } from './table/read.ts';
import { unchanged } from './table/writes.ts';
import { allUsers } from './users.ts';

// Which keys came from which: what a leaver or a leak leaves behind.

const CALLS_AT_ONCE = 16;

/** A request takes its id and writes its audit entry a while after it has read the clock. */
const CLOCK_MARGIN_MS = 60_000;

/** A query for each user. It serves only an admin's clean-up, which is too rare to keep a list for. */
export async function allKeys(now: Instant): Promise<ApiKey[]> {
  const keys = await pMap(await allUsers(), ({ id }) => keysOfUser(id, now), { concurrency: CALLS_AT_ONCE });
  return keys.flat().sort((a, b) => a.id - b.id);
}

export const keysMadeBy = async (userId: number, now: Instant): Promise<ApiKey[]> =>
  (await allKeys(now)).filter(({ created_by }) => created_by === userId);

/**
 * The ancestors of a key that is made with this one, and the conditions of its commit. With those, no key can appear
 * after its maker is gone, where a clean-up would miss it.
 */
export async function descentFrom(userId: number, keyId: number) {
  const parent = await findKeyWithUser(userId, keyId);
  if (!parent) throw new Failure('unauthorized', UNAUTHORIZED_MESSAGE);

  const earlier = parent.key.ancestors ?? [];
  const owners = await readMany(earlier.map((id) => KEY_OWNER.at(id)));
  const ancestors = [...earlier.filter((_, index) => index === 0 || owners[index]), keyId];
  if (ancestors.length > LIMITS.keyAncestors) {
    const limit = inDigits(LIMITS.keyAncestors);
    throw conflict(`At most ${limit} keys may each be made with the one before. Please revoke those no longer in use.`);
  }
  const conditions = [unchanged(API_KEY.at(userId, keyId), parent.key), unchanged(USER.at(userId), parent.user)];
  return { ancestors, conditions };
}

/** The ids of this key and of its descendants that the audit log knows, back to when the key was made. */
async function familyInAuditLog(root: ApiKey, until: Instant): Promise<Set<number>> {
  const births: { id: number; parent: number }[] = [];
  for await (const { action, subject, key_id, created_at } of auditLog(until, until)) {
    if (created_at < root.created_at) break;
    if (action === 'api_key.created' && key_id !== null) births.push({ id: Number(subject.id), parent: key_id });
  }
  const family = new Set([root.id]);
  for (const { id, parent } of births.sort((a, b) => a.id - b.id)) if (family.has(parent)) family.add(id);
  return family;
}

/** No key without `ancestors` was made after this, so the log need not be read from the present. */
function endOfFirstRelease(root: ApiKey, keys: ApiKey[], now: Instant): Instant {
  const lastWithout = keys.findLast(({ ancestors }) => !ancestors) ?? root;
  const next = keys.find(({ id }) => id > lastWithout.id);
  return after(next?.created_at ?? now, CLOCK_MARGIN_MS);
}

/** A test for the keys that were made with this one, or with those, and so on, whichever are left. `keys` are in order. */
export async function descendsFrom(root: ApiKey, keys: ApiKey[], now: Instant): Promise<(key: ApiKey) => boolean> {
  const family = root.ancestors ? new Set([root.id]) : await familyInAuditLog(root, endOfFirstRelease(root, keys, now));
  return ({ id, ancestors = [] }) => id !== root.id && [id, ...ancestors].some((one) => family.has(one));
}

/**
 * Revokes what `find` gives, around the removal of their source, and counts it. Most go before, so that a request that
 * dies can be repeated. The rest were made meanwhile, and go until none is left to make more.
 */
export async function revokeAround(actor: Actor, find: () => Promise<ApiKey[]>, removeSource: () => Promise<unknown>) {
  let count = 0;
  async function sweep(): Promise<boolean> {
    const keys = await find();
    const removed = await pMap(keys, (key) => removeKey(actor, key), { concurrency: CALLS_AT_ONCE });
    count += removed.filter(Boolean).length;
    return removed.includes(true);
  }
  await sweep();
  await removeSource();
  while (await sweep());
  return count;
}
