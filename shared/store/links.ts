import type { Project } from '../domain/project.ts';
import type { User } from '../domain/user.ts';
import type { Key } from './table/items.ts';
import type { LinkOwner } from './table/key-layout.ts';
import { remove, set, type Write } from './table/writes.ts';

/** The lists that a project is in, deleted or not. */
export function listsOfProject(project: Project | undefined): LinkOwner[] {
  if (!project) return [];
  const owners: LinkOwner[] = [`project/${project.id}`, ...project.member_ids.map((id) => `user/${id}` as const)];
  if (project.team_id !== null) owners.push(`team/${project.team_id}`);
  if (project.client_id !== null) owners.push(`client/${project.client_id}`);
  return owners;
}

/** The lists that a user is in. A removed portal user stays in their company's, so that its erasure finds them. */
export function listsOfUser(user: User | undefined): LinkOwner[] {
  if (!user) return [];
  if (user.client_id !== null) return [`client/${user.client_id}`];
  return user.memberships.map(({ team_id }) => `team/${team_id}` as const);
}

/** The writes that take a thing out of the lists that it has left, and into those that it has joined. */
export function relink<Doc>(
  before: LinkOwner[],
  after: LinkOwner[],
  keyIn: (owner: LinkOwner) => Key<Doc>,
  doc: Doc,
): Write[] {
  return [
    ...before.filter((owner) => !after.includes(owner)).map((owner) => remove(keyIn(owner))),
    ...after.filter((owner) => !before.includes(owner)).map((owner) => set(keyIn(owner), doc)),
  ];
}
