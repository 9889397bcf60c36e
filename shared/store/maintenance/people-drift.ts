import { hasExpired } from '../../domain/api-key.ts';
import { groupBy } from '../../domain/collections.ts';
import { sum } from '../../domain/counts.ts';
import type { Instant } from '../../domain/time.ts';
import type { User } from '../../domain/user.ts';
import { isLive } from '../../domain/versioned.ts';
import { ADDRESS, ADMIN_COUNT, API_KEY, KEY_OWNER, USER, USER_LINK } from '../kinds.ts';
import { listsOfUser } from '../links.ts';
import { nameOf } from '../table/items.ts';
import { put, remove, set, unchanged } from '../table/writes.ts';
import { adminCountOf } from '../users.ts';
import { idIn } from './key-parts.ts';
import type { Survey } from './survey.ts';
import { ABSENT, compareCounts, mendWith, type Suspect } from './suspect.ts';

export function peopleSuspects(survey: Survey, now: Instant): Suspect[] {
  const users = [...survey.users.values()];
  const active = users.filter((user) => isActive(survey, user));
  return [
    ...compareCounts({
      kind: 'admin-count',
      key: ADMIN_COUNT.at(),
      stored: survey.counts(ADMIN_COUNT.at()),
      expected: sum(users.map(adminCountOf)),
      witness: users.map(({ id, version }) => `${id}/${version}`).join(),
    }),
    ...users.flatMap((user) => missingLinks(survey, user)),
    ...strayLinks(survey),
    ...missingClaims(survey, active),
    ...strayClaims(survey, active),
    ...ownerlessKeys(survey, active, now),
  ];
}

function isActive({ clients }: Survey, user: User): boolean {
  return isLive(user) && (user.client_id === null || clients.get(user.client_id)?.deleted_at === null);
}

const asSeen = (survey: Survey, id: number) => unchanged(USER.at(id), survey.users.get(id) ?? ABSENT);

const linksOf = (user: User | undefined) => listsOfUser(user).map((owner) => USER_LINK.at(owner, user?.id ?? 0));

function missingLinks(survey: Survey, user: User): Suspect[] {
  return linksOf(user)
    .filter((key) => !survey.stored(key))
    .map((key) => ({
      kind: 'user-link',
      subject: nameOf(key),
      detail: `user ${user.id} is missing from this list`,
      witness: user.version,
      mend: mendWith([set(key, user.id), asSeen(survey, user.id)]),
    }));
}

function strayLinks(survey: Survey): Suspect[] {
  return survey.allStored(USER_LINK).flatMap((link) => {
    const user = survey.users.get(idIn(link));
    if (linksOf(user).some(({ pk }) => pk === link.pk)) return [];
    return {
      kind: 'user-link',
      subject: nameOf(link),
      detail: `user ${idIn(link)} does not belong in this list`,
      witness: user?.version,
      mend: mendWith([remove(link), asSeen(survey, idIn(link))]),
    };
  });
}

function missingClaims(survey: Survey, active: User[]): Suspect[] {
  return [...groupBy(active, ({ email }) => email.toLowerCase())].flatMap(([address, holders]): Suspect[] => {
    const [key, [user]] = [ADDRESS.at(address), holders];
    const claimant = Number(survey.stored(key)?.version ?? 0);
    const suspect = {
      kind: 'address',
      subject: nameOf(key),
      witness: [claimant, holders.map(({ version }) => version)],
    } as const;
    if (holders.length > 1)
      return [{ ...suspect, detail: `users ${holders.map(({ id }) => id).join(' and ')} share it` }];
    if (claimant === user.id) return [];
    const mend = mendWith([put(key, { version: user.id }, { over: claimant }), asSeen(survey, user.id)]);
    return [{ ...suspect, detail: `user ${user.id} has the address, but no claim to it`, mend }];
  });
}

/** The users of a deleted client keep their claims, which anyone may take over. */
function strayClaims(survey: Survey, active: User[]): Suspect[] {
  const inUse = new Set(active.map(({ email }) => ADDRESS.at(email).pk));
  return survey.allStored(ADDRESS).flatMap((claim) => {
    const id = Number(claim.version);
    const user = survey.users.get(id);
    if (inUse.has(claim.pk) || (user && isLive(user) && ADDRESS.at(user.email).pk === claim.pk)) return [];
    return {
      kind: 'address',
      subject: nameOf(claim),
      detail: `user ${id} claims the address, but does not have it`,
      witness: user?.version,
      mend: mendWith([remove(claim, { version: id }), asSeen(survey, id)]),
    };
  });
}

/** Such a key works, but cannot be found by its id, and so cannot be revoked. */
function ownerlessKeys(survey: Survey, active: User[], now: Instant): Suspect[] {
  const activeIds = new Set(active.map(({ id }) => id));
  return survey.apiKeys
    .filter((key) => activeIds.has(key.user_id) && !hasExpired(key, now) && !survey.stored(KEY_OWNER.at(key.id)))
    .map((key) => ({
      kind: 'key-owner',
      subject: nameOf(KEY_OWNER.at(key.id)),
      detail: `key ${key.id} cannot be revoked`,
      witness: key.version,
      mend: mendWith([
        put(
          KEY_OWNER.at(key.id),
          { version: 1, user_id: key.user_id },
          { expires: key.sign_in ? key.expires_at : null },
        ),
        unchanged(API_KEY.at(key.user_id, key.id), key),
      ]),
    }));
}
