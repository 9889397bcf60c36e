import { chunksOf, isPresent } from '../domain/collections.ts';
import { conflict } from '../domain/failure.ts';
import type { Team } from '../domain/team.ts';
import type { Instant } from '../domain/time.ts';
import { type Membership, type User, withoutTeam } from '../domain/user.ts';
import { type Actor, commitAs, verbOf } from './audit.ts';
import { PROJECT_COUNTS, TEAM, USER_LINK } from './kinds.ts';
import { commit, MOST_WRITES } from './table/commit.ts';
import { query, read, readMany } from './table/read.ts';
import { retryWhileStale } from './table/retry.ts';
import { isZero, put, remove, unchanged } from './table/writes.ts';
import { findUsers, userWrites } from './users.ts';

export const findTeam = (id: number): Promise<Team | undefined> => read(TEAM.at(id));

export const findTeams = async (ids: number[]): Promise<Team[]> => (await readMany(ids.map(TEAM.at))).filter(isPresent);

export const allTeams = (): Promise<Team[]> => query(TEAM.under());

export async function teamsOfUser({ memberships }: User): Promise<(Team & Membership)[]> {
  const teams = await readMany(memberships.map(({ team_id }) => TEAM.at(team_id)));
  return memberships.map((membership, index) => teams[index] && { ...teams[index], ...membership }).filter(isPresent);
}

const memberIdsOf = (team: Team) => query(USER_LINK.under(`team/${team.id}`));

export async function countsOfTeam(team: Team): Promise<{ members_count: number; active_projects: number }> {
  const [members, counts] = await Promise.all([memberIdsOf(team), read(PROJECT_COUNTS.at(`team/${team.id}`))]);
  return { members_count: members.length, active_projects: counts?.underway ?? 0 };
}

export const saveTeam = (actor: Actor, before: Team | undefined, after: Team): Promise<void> =>
  commitAs(actor, { action: `team.${verbOf(before, after)}`, id: after.id }, [put(TEAM.at(after.id), after)]);

export async function saveMembership(actor: Actor, team: Team, before: User, after: User): Promise<void> {
  const writes = [unchanged(TEAM.at(team.id), team), ...(await userWrites(before, after))];
  await commitAs(actor, { action: 'team.members_changed', id: team.id }, writes);
}

/** Each takes two writes, and the team itself takes four. */
const MEMBERS_A_COMMIT = (MOST_WRITES - 4) / 2;

/** The members of a very large team leave in further commits. Until they have, readers pass over the missing team. */
export async function removeTeam(actor: Actor, team: Team, now: Instant): Promise<void> {
  const departures = async (ids: number[]) => {
    const members = await findUsers(ids);
    return (await Promise.all(members.map((user) => userWrites(user, withoutTeam(user, team.id, now))))).flat();
  };
  const [first = [], ...others] = chunksOf(await memberIdsOf(team), MEMBERS_A_COMMIT);
  const inUse = conflict('Cannot delete a team that has projects. Please delete or reassign them first.');

  await commitAs(actor, { action: 'team.deleted', id: team.id }, [
    remove(TEAM.at(team.id), team),
    isZero(PROJECT_COUNTS.at(`team/${team.id}`), 'live', inUse),
    ...(await departures(first)),
  ]);
  for (const ids of others) await retryWhileStale(async () => commit(await departures(ids)));
}
