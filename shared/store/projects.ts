import type { Verb } from '../domain/audit-actions.ts';
import type { Client } from '../domain/client.ts';
import { isPresent } from '../domain/collections.ts';
import { type Counts, difference } from '../domain/counts.ts';
import { projectEvents } from '../domain/events/of-changes.ts';
import type { Names } from '../domain/names.ts';
import type { Section } from '../domain/narrative.ts';
import { BLANK_PROJECT_TEXT, isOpen, isUnderway, type Project, type ProjectText } from '../domain/project.ts';
import type { Tally } from '../domain/tally.ts';
import { DETAILS_COUNTED } from '../domain/tally-details.ts';
import type { Team } from '../domain/team.ts';
import { isLive } from '../domain/versioned.ts';
import { type Actor, commitAs, restorableVerbOf } from './audit.ts';
import { clientUnchanged, findClient } from './clients.ts';
import {
  BRIEF,
  DESCRIPTION,
  LAST_NUMBERS,
  PROJECT,
  PROJECT_COUNTS,
  PROJECT_LINK,
  SECTIONS,
  TALLY,
  TEAM,
} from './kinds.ts';
import { listsOfProject, relink } from './links.ts';
import { anyNamesKey, namesFrom } from './names.ts';
import type { LinkOwner } from './table/key-layout.ts';
import { read, readMany } from './table/read.ts';
import { add, put, set, unchanged, type Write } from './table/writes.ts';
import { findTeam } from './teams.ts';

/** Also one that is deleted. */
export async function findProject(uuid: string): Promise<{ project: Project; names: Names } | undefined> {
  const [project, names] = await readMany([PROJECT.at(uuid), anyNamesKey()]);
  return project?.uuid === uuid ? { project, names: await namesFrom(names) } : undefined;
}

/**
 * To be asked after storing a file of the project's. An erasure marks the project and then clears its files, so either
 * it sees that file, or this sees its mark.
 */
export async function isErased(uuid: string): Promise<boolean> {
  const found = await findProject(uuid);
  return !found || Boolean(found.project.erasing);
}

/** With its tally, in the same round trip. */
export async function findCountedProject(uuid: string) {
  const [project, tally = {}, names] = await readMany([PROJECT.at(uuid), TALLY.at(uuid), anyNamesKey()]);
  return project?.uuid === uuid ? { project, tally, names: await namesFrom(names) } : undefined;
}

export const findProjects = async (uuids: string[]): Promise<Project[]> =>
  (await readMany(uuids.map(PROJECT.at))).filter(isPresent);

/** The client and the team that a project names, each only if it is not gone. */
export async function loadOwners({ client_id, team_id }: Pick<Project, 'client_id' | 'team_id'>) {
  const [client, team] = await Promise.all([
    client_id === null ? undefined : findClient(client_id),
    team_id === null ? undefined : findTeam(team_id),
  ]);
  return { client: client && isLive(client) ? client : undefined, team };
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

/** A project's client and team as they were read. */
export interface Owners {
  client?: Client;
  team?: Team;
}

/** Makes a commit fail if either has been deleted since. */
export const ownersUnchanged = ({ client, team }: Owners): Write[] => [
  ...(client ? [clientUnchanged(client)] : []),
  ...(team ? [unchanged(TEAM.at(team.id), team)] : []),
];

/** The counters that a new project starts with. */
export const startingWrites = ({ uuid }: Project): Write[] => [
  ...add(TALLY.at(uuid), { total: 0, [DETAILS_COUNTED]: 1 }),
  ...add(LAST_NUMBERS.at(uuid), { number: 0, order: 0 }),
];

export const textWrites = ({ uuid }: Project, { description, ...brief }: ProjectText): Write[] => [
  set(DESCRIPTION.at(uuid), { description }),
  set(BRIEF.at(uuid), brief),
];

export const sectionWrites = ({ uuid }: Project, sections: Section[]): Write[] => [set(SECTIONS.at(uuid), sections)];

/** What is stored beside a project, where it has changed. */
interface Beside extends Owners {
  verb?: Verb<'project'>;
  text?: ProjectText;
  sections?: Section[];
}

export function saveProject(
  actor: Actor,
  before: Project | undefined,
  after: Project,
  { verb = restorableVerbOf(before, after), text, sections, ...owners }: Beside = {},
): Promise<void> {
  const events = projectEvents(before, after, Boolean(text ?? sections));
  return commitAs(actor, { action: `project.${verb}`, id: after.uuid, project_id: after.id, events }, [
    ...projectWrites(before, after),
    ...(before ? [] : startingWrites(after)),
    ...(text ? textWrites(after, text) : []),
    ...(sections ? sectionWrites(after, sections) : []),
    ...ownersUnchanged(owners),
  ]);
}
