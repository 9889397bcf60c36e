import type { Verb } from '../domain/audit-actions.ts';
import { inGroups, isPresent } from '../domain/collections.ts';
import { type Counts, difference } from '../domain/counts.ts';
import { conflict, type FieldErrors, invalidFields } from '../domain/failure.ts';
import type { Named } from '../domain/names.ts';
import type { Project } from '../domain/project.ts';
import type { Retest } from '../domain/retest.ts';
import { isStaff, personOf, type User } from '../domain/user.ts';
import { isLive, nextVersion } from '../domain/versioned.ts';
import { type Actor, commitAs, SCHEDULE, verbOf } from './audit.ts';
import { ADDRESS, ADMIN_COUNT, CLIENT, USER, USER_LINK } from './kinds.ts';
import { listsOfUser, relink } from './links.ts';
import { loadNames, namesWrites } from './names.ts';
import { commit } from './table/commit.ts';
import type { LinkOwner } from './table/key-layout.ts';
import type { Listed } from './table/paged.ts';
import { query, read, readMany } from './table/read.ts';
import { add, put, remove, type Write } from './table/writes.ts';

/** A portal user lives only as long as their company, so deleting a client removes them all in one write. */
export async function onlyLive(found: (User | undefined)[]): Promise<User[]> {
  const users = found.filter(isPresent).filter(isLive);
  const companies = await readMany(users.flatMap(({ client_id }) => (client_id ? [CLIENT.at(client_id)] : [])));
  const liveIds = new Set(
    companies
      .filter(isPresent)
      .filter(isLive)
      .map(({ id }) => id),
  );
  return users.filter(({ client_id }) => client_id === null || liveIds.has(client_id));
}

export const findUsers = async (ids: number[]): Promise<User[]> => onlyLive(await readMany(ids.map(USER.at)));

export const findUser = async (id: number): Promise<User | undefined> => (await findUsers([id]))[0];

export const allUsers = async (): Promise<User[]> => onlyLive(await query(USER.under()));

/** A team's members, or a client's portal users. */
export const usersOf = async (owner: LinkOwner): Promise<User[]> => findUsers(await query(USER_LINK.under(owner)));

export async function findUserByEmail(email: string): Promise<User | undefined> {
  const holder = await read(ADDRESS.at(email));
  return holder && findUser(holder.version);
}

/** Those who were assigned to the project, and are still pentesters. */
export async function findTesters({ member_ids }: Project): Promise<User[]> {
  return (await findUsers(member_ids)).filter(({ type }) => type === 'pentester');
}

export const signed = <T extends { user_id: number }>(entry: T, user: User | undefined): T & { user: Named } => ({
  ...entry,
  user: { id: entry.user_id, name: user?.name ?? (entry.user_id === SCHEDULE.user_id ? 'Assay' : 'Erased user') },
});

const ENTRIES_AT_ONCE = 25;

/** Puts the names on what people wrote. Removed users keep theirs. */
export function withAuthors<T extends { user_id: number }>({ data, ...totals }: Listed<T>) {
  async function* entries() {
    for await (const group of inGroups(data, ENTRIES_AT_ONCE)) {
      const users = await readMany(group.map(({ user_id }) => USER.at(user_id)));
      yield* group.map((entry, index) => signed(entry, users[index]));
    }
  }
  return { data: entries(), ...totals };
}

/** Also one who has been removed. */
export const findAuthor = ({ user_id }: { user_id: number }): Promise<User | undefined> => read(USER.at(user_id));

/** Adds who answered each retest, where that is known. */
export function withAnswerers<T extends Pick<Retest, 'answerer_id'>>({ data, ...totals }: Listed<T>) {
  async function* retests() {
    for await (const group of inGroups(data, ENTRIES_AT_ONCE)) {
      const users = await readMany(group.flatMap(({ answerer_id }) => (answerer_id ? [USER.at(answerer_id)] : [])));
      const userWith = (id: number | null) => users.find((user) => user?.id === id) ?? null;
      yield* group.map((retest) => ({ ...retest, answered_by: userWith(retest.answerer_id) }));
    }
  }
  return { data: retests(), ...totals };
}

const ADDRESS_TAKEN = { email: ['The email has already been taken.'] };

/** Lets a request hear of it together with its other errors. The commit makes sure. */
export async function addressErrors(email: string | undefined, forUserId?: number): Promise<FieldErrors> {
  const holder = email === undefined ? undefined : await findUserByEmail(email);
  return holder && holder.id !== forUserId ? ADDRESS_TAKEN : {};
}

const heldAddress = (user: User | undefined) => (user && isLive(user) ? user.email.toLowerCase() : undefined);

async function addressWrites(before: User | undefined, after: User): Promise<Write[]> {
  const [left, taken] = [heldAddress(before), heldAddress(after)];
  if (left === taken) return [];

  const writes = left ? [remove(ADDRESS.at(left), { version: after.id })] : [];
  if (!taken) return writes;
  const holder = await read(ADDRESS.at(taken));
  if (holder && (await findUser(holder.version))) throw invalidFields(ADDRESS_TAKEN);
  return [...writes, put(ADDRESS.at(taken), { version: after.id }, { over: holder?.version ?? 0 })];
}

export const adminCountOf = (user: User | undefined): Counts =>
  user?.type === 'admin' && isLive(user) ? { admins: 1 } : {};

const lastAdmin = () => conflict('The last admin cannot be removed or demoted.');

/** For work that comes before a user's removal, and should not be done in vain. The commit makes sure. */
export async function checkRemovable(user: User): Promise<void> {
  if (adminCountOf(user).admins && (await read(ADMIN_COUNT.at()))?.admins === 1) throw lastAdmin();
}

function adminCountWrites(before: User | undefined, after: User): Write[] {
  const change = difference(adminCountOf(before), adminCountOf(after));
  const otherwise = lastAdmin();
  return add(
    ADMIN_COUNT.at(),
    change,
    change.admins === -1 ? { counter: 'admins', is: '>=', value: 2, otherwise } : undefined,
  );
}

async function renameWrites(before: User | undefined, after: User): Promise<Write[]> {
  if (!before || !isStaff(after) || (before.name === after.name && before.email === after.email)) return [];
  const names = await loadNames();
  return namesWrites(nextVersion(names, { renamed: { ...names.renamed, [after.id]: personOf(after) } }));
}

/** A user's item, and all that follows from it. */
export async function userWrites(before: User | undefined, after: User): Promise<Write[]> {
  return [
    put(USER.at(after.id), after),
    ...(await addressWrites(before, after)),
    ...(await renameWrites(before, after)),
    ...adminCountWrites(before, after),
    ...relink(listsOfUser(before), listsOfUser(after), (owner) => USER_LINK.at(owner, after.id), after.id),
  ];
}

export async function saveUser(
  actor: Actor,
  before: User | undefined,
  after: User,
  { verb = verbOf(before, after), along = [] }: { verb?: Verb<'user'>; along?: Write[] } = {},
): Promise<void> {
  await commitAs(actor, { action: `user.${verb}`, id: after.id }, [...(await userWrites(before, after)), ...along]);
}

/** For bookkeeping that is no deed of anyone's, such as the time of a sign-in mail. */
export async function noteOnUser(before: User, after: User): Promise<void> {
  await commit(await userWrites(before, after));
}
