import type { Caller } from '../../shared/access/caller.ts';
import { peopleRoutes as routes } from '../../shared/contract/people.ts';
import { type FieldErrors, refersToNothing, throwIfAny } from '../../shared/domain/failure.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import { type Instant, inSeconds } from '../../shared/domain/time.ts';
import { handle } from '../../shared/http/handler.ts';
import { issueKey, keysOfUser, removeKey } from '../../shared/store/api-keys.ts';
import { allKeys, descendsFrom, descentFrom, keysMadeBy, revokeAround } from '../../shared/store/key-lineage.ts';
import { findUser } from '../../shared/store/users.ts';

/** A key cannot make one that outlasts it. A browser's key can, since its user has just shown who they are. */
const latestExpiry = ({ key }: Caller) => (key.sign_in ? null : key.expires_at);

function expiryErrors(caller: Caller, expiry: Instant | null | undefined, now: Instant): FieldErrors {
  const latest = latestExpiry(caller);
  if (!expiry) return {};
  if (expiry <= now) return { expires_at: ['The expires_at field must be in the future.'] };
  if (latest === null || expiry <= latest) return {};
  return { expires_at: [`The expires_at field must not be after ${inSeconds(latest)}, when your own key expires.`] };
}

export const listKeys = handle(routes.listKeys, {
  async run({ caller, query, now }) {
    const { user_id, created_by } = query;
    if (created_by !== undefined && user_id === undefined) {
      return paginate(await keysMadeBy(created_by, now), pageOf(query));
    }
    const owner = await findUser(user_id ?? caller.id);
    const keys = owner ? await keysOfUser(owner.id, now) : [];
    const matching = keys.filter((key) => created_by === undefined || key.created_by === created_by);
    return paginate(matching, pageOf(query));
  },
});

export const createKey = handle(routes.createKey, {
  async check({ caller, body: { user_id, expires_at }, now }) {
    const isUnknown = user_id && !(await findUser(user_id));
    throwIfAny({ ...expiryErrors(caller, expires_at, now), ...(isUnknown && refersToNothing('user_id')) });
  },

  async run({ caller, actor, body, now }) {
    const { ancestors, conditions } = await descentFrom(caller.id, caller.key.id);
    const terms = {
      ...body,
      user_id: body.user_id ?? caller.id,
      expires_at: body.expires_at ?? latestExpiry(caller),
      sign_in: false,
      ancestors,
    };
    return { data: await issueKey(actor, terms, now, conditions) };
  },
});

export const revokeKey = handle(routes.revokeKey, {
  async run({ caller, actor, target: { key }, query, now }) {
    const revoke = () => removeKey(actor, key);
    if (!query.descendants) {
      await revoke();
      return { revoked_count: 1 };
    }
    // Only an admin can have made keys for others, and only an admin may revoke those.
    const reachable = () => (caller.type === 'admin' ? allKeys(now) : keysOfUser(caller.id, now));
    const isDescendant = await descendsFrom(key, await reachable(), now);
    const descendants = async () => (await reachable()).filter(isDescendant);
    return { revoked_count: 1 + (await revokeAround(actor, descendants, revoke)) };
  },
});
