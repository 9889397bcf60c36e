import type { Caller } from '../access/caller.ts';
import { seesAllClients, seesClient, seesDeletedProjects, seesFinding, seesProject } from '../access/policy.ts';
import type { Client } from '../domain/client.ts';
import { isPresent } from '../domain/collections.ts';
import type { FindingSummary } from '../domain/finding.ts';
import { parseUuid } from '../domain/locator.ts';
import type { Project } from '../domain/project.ts';
import { isLive } from '../domain/versioned.ts';
import { catalogueOf, type Listing, wholeCatalogue } from '../store/catalogue.ts';
import { allClients, findClients } from '../store/clients.ts';
import { findSummaries } from '../store/findings/find.ts';
import { findProjects } from '../store/projects.ts';
import type { LinkOwner } from '../store/table/key-layout.ts';

// The one scope behind every list, count and batch. Links only narrow the search: the policy decides.

export interface ProjectFilter {
  project_id?: number;
  team_id?: number;
  client_id?: number;
  with_trashed?: boolean;
}

function whereToLook(caller: Caller, { project_id, team_id, client_id }: ProjectFilter): LinkOwner[] | 'everywhere' {
  if (project_id !== undefined) return [`project/${project_id}`];
  if (client_id !== undefined) return [`client/${client_id}`];
  if (team_id !== undefined) return [`team/${team_id}`];
  if (caller.type === 'admin') return 'everywhere';
  if (caller.type === 'manager') return caller.member_of.map((id) => `team/${id}` as const);
  return [caller.client_id === null ? `user/${caller.id}` : `client/${caller.client_id}`];
}

/** Newest first. */
export async function visibleProjects(caller: Caller, filter: ProjectFilter = {}): Promise<Listing[]> {
  const owners = whereToLook(caller, filter);
  const listings = await (owners === 'everywhere' ? wholeCatalogue() : catalogueOf(owners));
  const withDeleted = filter.with_trashed && seesDeletedProjects(caller);
  return listings.filter(
    ({ project }) =>
      seesProject(caller, project) &&
      (withDeleted || isLive(project)) &&
      (filter.team_id === undefined || project.team_id === filter.team_id) &&
      (filter.client_id === undefined || project.client_id === filter.client_id),
  );
}

/** Those of the uuids that are findings of the caller's, and by default not deleted. Any other is left out. */
export async function visibleFindings(
  caller: Caller,
  uuids: string[],
  accept: (finding: FindingSummary) => boolean = isLive,
): Promise<{ project: Project; finding: FindingSummary }[]> {
  const found = await findSummaries([...new Set(uuids.map(parseUuid).filter(isPresent))]);
  return found.filter(
    ({ project, finding }) => seesFinding(caller, project, finding) && isLive(project) && accept(finding),
  );
}

/** For each follow-up among these projects, by its uuid, the earlier project if the caller sees it. */
export async function visiblePredecessors(caller: Caller, projects: Project[]): Promise<Map<string, Project>> {
  const found = await findProjects(projects.map(({ previous_uuid }) => previous_uuid).filter(isPresent));
  const visible = new Map(found.filter((one) => seesProject(caller, one) && isLive(one)).map((one) => [one.uuid, one]));
  return new Map(
    projects.flatMap(({ uuid, previous_uuid }) => {
      const earlier = previous_uuid && visible.get(previous_uuid);
      return earlier ? [[uuid, earlier]] : [];
    }),
  );
}

/** With a team, those of them for whom that team has a project that the caller sees. */
export async function visibleClients(caller: Caller, team_id: number | undefined): Promise<Client[]> {
  if (team_id === undefined && seesAllClients(caller)) return (await allClients()).filter(isLive);
  const projects = (await visibleProjects(caller, { team_id })).map(({ project }) => project);
  const ids = [caller.client_id, ...projects.map(({ client_id }) => client_id)].filter(isPresent);
  return (await findClients([...new Set(ids)])).filter(
    (client) => isLive(client) && seesClient(caller, client.id, projects),
  );
}

/** The names that the release check looks for. One that the caller may not see must not show, even as a count. */
export async function otherClientNames(caller: Caller, { client_id }: Project): Promise<string[]> {
  const clients = await visibleClients(caller, undefined);
  return clients.filter(({ id }) => id !== client_id).map(({ company_name }) => company_name);
}
