import { type ApiKey, hasExpired, type KeyTerms } from '../domain/api-key.ts';
import { newKeySecret, sha256 } from '../domain/secrets.ts';
import type { Instant } from '../domain/time.ts';
import type { User } from '../domain/user.ts';
import { nextVersion } from '../domain/versioned.ts';
import { type Actor, commitAs } from './audit.ts';
import { reserveIds } from './ids.ts';
import { API_KEY, KEY_OWNER, USER } from './kinds.ts';
import { commit } from './table/commit.ts';
import { query, read, readMany } from './table/read.ts';
import { retryWhileStale, StaleError } from './table/retry.ts';
import { put, remove, type Write } from './table/writes.ts';
import { onlyLive } from './users.ts';

const keyOf = ({ user_id, id }: ApiKey) => API_KEY.at(user_id, id);

/** Browsers' keys are many, so they are cleared away once they expire. */
const lifetimeOf = (key: ApiKey) => ({ expires: key.sign_in ? key.expires_at : null });

export async function findKeyWithUser(userId: number, keyId: number): Promise<{ key: ApiKey; user: User } | undefined> {
  const [key, found] = await readMany([API_KEY.at(userId, keyId), USER.at(userId)]);
  const [user] = await onlyLive([found]);
  return key && user && { key, user };
}

export async function findKey(id: number): Promise<ApiKey | undefined> {
  const owner = await read(KEY_OWNER.at(id));
  return owner && (await findKeyWithUser(owner.user_id, id))?.key;
}

export async function keysOfUser(userId: number, now: Instant): Promise<ApiKey[]> {
  const keys = await query(API_KEY.under(userId));
  return keys.filter((key) => !(key.sign_in && hasExpired(key, now)));
}

/** Makes a key. Its secret is returned as `key`, and never stored. */
export async function issueKey(actor: Actor, terms: KeyTerms, now: Instant, along: Write[] = []) {
  const id = await reserveIds('key');
  const secret = newKeySecret(terms.user_id, id);
  const key: ApiKey = {
    ancestors: [],
    ...terms,
    id,
    version: 1,
    hash: sha256(secret),
    hint: `asy_…${secret.slice(-4)}`,
    last_used_at: null,
    created_by: actor.user_id,
    created_at: now,
  };
  await commitAs(actor, { action: 'api_key.created', id }, [
    put(keyOf(key), key, lifetimeOf(key)),
    put(KEY_OWNER.at(id), { version: 1, user_id: key.user_id }, lifetimeOf(key)),
    ...along,
  ]);
  return { ...key, key: secret };
}

/** Whether this call removed it. It is read again, since a key that is in use changes. */
export function removeKey(actor: Actor, key: ApiKey): Promise<boolean> {
  return retryWhileStale(async () => {
    const known = await read(keyOf(key));
    if (!known) return false;
    const writes = [remove(keyOf(key), known), remove(KEY_OWNER.at(key.id))];
    await commitAs(actor, { action: 'api_key.revoked', id: key.id }, writes);
    return true;
  });
}

export async function noteUse(key: ApiKey, now: Instant): Promise<void> {
  try {
    await commit([put(keyOf(key), nextVersion(key, { last_used_at: now }), lifetimeOf(key))]);
  } catch (error) {
    // Another request has noted it first, or the key has just been revoked.
    if (!(error instanceof StaleError)) throw error;
  }
}
