import type { Client } from '../domain/client.ts';
import { type Counts, difference } from '../domain/counts.ts';
import type { Names } from '../domain/names.ts';
import { BLANK_PROJECT_TEXT, isOpen, isUnderway, type Project, type ProjectText } from '../domain/project.ts';
import type { Tally } from '../domain/tally.ts';
import type { Team } from '../domain/team.ts';
import { isLive } from '../domain/versioned.ts';
import { type Actor, commitAs, verbOf } from './audit.ts';
import { clientUnchanged } from './clients.ts';
import {
  BRIEF,
  DESCRIPTION,
  LAST_NUMBERS,
  NAMES,
  PROJECT,
  PROJECT_COUNTS,
  PROJECT_LINK,
  TALLY,
  TEAM,
} from './kinds.ts';
import { listsOfProject, relink } from './links.ts';
import { installed } from './names.ts';
import type { LinkOwner } from './table/key-layout.ts';
import { read, readMany } from './table/read.ts';
import { add, put, set, unchanged, type Write } from './table/writes.ts';

/** Also one that is deleted. */
export async function findProject(uuid: string): Promise<{ project: Project; names: Names } | undefined> {
  const [project, names] = await readMany([PROJECT.at(uuid), NAMES.at()]);
  return project?.uuid === uuid ? { project, names: installed(names) } : undefined;
}

export const loadTally = async ({ uuid }: Project): Promise<Tally> => (await read(TALLY.at(uuid))) ?? {};

/** Read after the project, so that the text is never older than the version that an edit is based on. */
export async function loadProjectText({ uuid }: Project): Promise<ProjectText> {
  const [description, brief] = await readMany([DESCRIPTION.at(uuid), BRIEF.at(uuid)]);
  return { ...BLANK_PROJECT_TEXT, ...description, ...brief };
}

export async function withDescriptions<T extends { project: Project }>(listings: T[]) {
  const found = await readMany(listings.map(({ project }) => DESCRIPTION.at(project.uuid)));
  return listings.map((listing, index) => ({ ...listing, description: found[index]?.description ?? null }));
}

/** What a project adds to the counts that keep its team and its client from being deleted. */
export function countsHeldBy(project: Project | undefined, owner: LinkOwner): Counts {
  if (!project) return {};
  if (owner === `team/${project.team_id}`)
    return { live: Number(isLive(project)), underway: Number(isUnderway(project)) };
  return owner === `client/${project.client_id}` ? { open: Number(isOpen(project)) } : {};
}

/** A project's item, and the links and counts that follow from it. */
export function projectWrites(before: Project | undefined, after: Project): Write[] {
  const [left, joined] = [listsOfProject(before), listsOfProject(after)];
  return [
    put(PROJECT.at(after.uuid), after),
    ...relink(left, joined, (owner) => PROJECT_LINK.at(owner, after.uuid), after.uuid),
    ...[...new Set([...left, ...joined])].flatMap((owner) =>
      add(PROJECT_COUNTS.at(owner), difference(countsHeldBy(before, owner), countsHeldBy(after, owner))),
    ),
  ];
}

interface Along {
  verb?: string;
  text?: ProjectText;
  /** The client and the team as they were read. The commit fails if either has been deleted since. */
  client?: Client;
  team?: Team;
}

export function saveProject(
  actor: Actor,
  before: Project | undefined,
  after: Project,
  along: Along = {},
): Promise<void> {
  const { verb = verbOf(before, after), text, client, team } = along;
  const writes = projectWrites(before, after);
  if (!before)
    writes.push(
      ...add(TALLY.at(after.uuid), { total: 0 }),
      ...add(LAST_NUMBERS.at(after.uuid), { number: 0, order: 0 }),
    );
  if (text) {
    const { description, ...brief } = text;
    writes.push(set(DESCRIPTION.at(after.uuid), { description }), set(BRIEF.at(after.uuid), brief));
  }
  if (client) writes.push(clientUnchanged(client));
  if (team) writes.push(unchanged(TEAM.at(team.id), team));
  return commitAs(actor, { action: `project.${verb}`, id: after.uuid, project_id: after.id }, writes);
}
