import pMap from 'p-map';
import type { Item } from '../../../shared/api-client/types.ts';
import { projectRoutes } from '../../../shared/contract/projects.ts';
import type { Api } from '../api.ts';
import { showProgress } from '../progress.ts';
import { Mark, picked } from './destination.ts';
import type { Subject } from './ledger.ts';
import { AT_ONCE, type Run } from './run.ts';
import type { SourceProject } from './source.ts';

const schema = projectRoutes.createProject.body;
const FIELDS = ['name', 'description', 'status', 'start_date', 'end_date', 'client_visible'];

/** The projects that are here, oldest first, each with the marks of its findings. */
export type StoredProject = Item<'listProjects'> & { marks: Mark[] };

export async function storedProjects(api: Api): Promise<StoredProject[]> {
  const projects = (await api.call('listProjects')).data.sort((a, b) => a.id - b.id);

  async function withMarks(project: Item<'listProjects'>, index: number): Promise<StoredProject> {
    showProgress(`Looking for earlier copies: project ${index + 1} of ${projects.length}`);
    const marks: Mark[] = [];
    const path = { project_uuid: project.uuid };
    for await (const finding of api.list('listProjectFindings', { path, query: { include: 'details' } })) {
      marks.push(Mark.parse(finding.extra_fields));
    }
    return { ...project, marks };
  }
  return pMap(projects, withMarks, AT_ONCE);
}

export const findingsAddress = ({ source }: Run, project: SourceProject) =>
  source.addressOf(`/projects/${project.uuid}/findings/`);

/** Gives each project's uuid here. One that failed is missing. */
export async function copyProjects(
  run: Run,
  projects: SourceProject[],
  clients: Map<string, number | null>,
  stored: StoredProject[],
) {
  const { source, destination, ledger } = run;
  ledger.stage = 'Projects';
  const uuids = new Map<SourceProject, string>();
  const unmarked = stored.filter(({ marks }) => marks.every(({ copied_from }) => copied_from === undefined));
  const byAddress = new Map<string | undefined, StoredProject>();
  for (const project of stored.toReversed()) {
    for (const { copied_from } of project.marks) byAddress.set(copied_from?.replace(/[^/]*$/, ''), project);
  }

  /** A project has no place for a mark. It is known by those of its findings, and until it has any, by its name and client. */
  async function earlierCopyOf(project: SourceProject, clientId: number | null) {
    const marked = byAddress.get(findingsAddress(run, project));
    if (marked) return marked;
    const namesakes = unmarked.filter(({ name, client_id }) => name === project.name.trim() && client_id === clientId);
    // One that has findings of its own may be other work, with which the source's must not be mixed.
    const bringsNothing = namesakes.length > 0 && (await source.findingsOf(project.uuid)).length === 0;
    const match = namesakes.find(({ marks }) => marks.length === 0 || bringsNothing);
    if (match) unmarked.splice(unmarked.indexOf(match), 1);
    return match;
  }

  for (const project of projects) {
    const subject: Subject = { kind: 'project', name: project.name, id: project.uuid };
    const sourceClient = project.client_id ?? project.client?.id;
    const clientId = sourceClient === undefined ? undefined : clients.get(sourceClient);
    if (clientId === null) {
      ledger.fail(subject, 'It waits, with its findings, until its client has been copied.');
      continue;
    }
    if (clientId === undefined && project.client_id !== null && project.client !== null) {
      ledger.omit('the client, which the source does not give', subject);
    }
    if (project.review_required) ledger.omit('the requirement of review', subject);
    if (project.team_id || project.team) ledger.omit('the team', subject);
    if (project.type_id && !project.project_type) ledger.omit('the type, which the source gives only by id', subject);

    await ledger.attempt(subject, async () => {
      const earlier = await earlierCopyOf(project, clientId ?? null);
      if (earlier) destination.noteEarlierCopy(subject);
      const type_id = project.project_type && (await run.projectTypeNamed(project.project_type.name));
      // Where review is required, no finding could arrive as released.
      const body = { ...picked(project, FIELDS), client_id: clientId, type_id, review_required: false };
      const from = source.addressOf(`/projects/${project.uuid}`);
      uuids.set(
        project,
        (earlier ?? (await destination.create({ subject, from, route: 'createProject', body, schema }))).uuid,
      );
    });
  }
  return uuids;
}
