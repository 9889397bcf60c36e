import { type Audience, specOf } from '../domain/events/catalogue.ts';
import type { Committed } from '../domain/events/raise.ts';
import type { Project } from '../domain/project.ts';
import { isStaff, type User } from '../domain/user.ts';
import { allUsers, findAuthor, findTesters, findUsers, usersOf } from '../store/users.ts';

async function managersOf({ team_id }: Project): Promise<User[]> {
  return team_id === null ? [] : (await usersOf(`team/${team_id}`)).filter(({ type }) => type === 'manager');
}

async function workersOf(project: Project): Promise<User[]> {
  const workers = (await Promise.all([findTesters(project), managersOf(project)])).flat();
  return workers.length > 0 ? workers : (await allUsers()).filter(({ type }) => type === 'admin');
}

const clientUsersOf = async ({ client_id }: Project) => (client_id === null ? [] : usersOf(`client/${client_id}`));

const AUDIENCES: Record<Audience, (project: Project, event: Committed) => Promise<User[]>> = {
  workers: workersOf,
  'client-users': clientUsersOf,
  async 'other-side'(project, { actor_id }) {
    const actor = await findAuthor({ user_id: actor_id });
    return actor && !isStaff(actor) ? workersOf(project) : clientUsersOf(project);
  },
  asker: (_, { addressee }) => findUsers(addressee ? [addressee] : []),
  reviewer: (project, { addressee }) => (addressee ? findUsers([addressee]) : managersOf(project)),
};

/** Whom an event is mailed to, if they may hear of it. */
export async function addresseesOf(event: Committed, project: Project): Promise<User[]> {
  const { mailTo } = specOf(event.type);
  const users = mailTo ? await AUDIENCES[mailTo](project, event) : [];
  return users.filter(({ id, notifications }) => id !== event.actor_id && notifications !== 'off');
}
