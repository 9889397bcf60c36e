import { groupBy } from '../domain/collections.ts';
import { raise } from '../domain/events/raise.ts';
import { type Evidence, isAttached } from '../domain/evidence.ts';
import type { Finding } from '../domain/finding.ts';
import { carriedOver, sectionsCarriedOver } from '../domain/follow-up.ts';
import type { Project, ProjectText } from '../domain/project.ts';
import { after, HOUR, type Instant } from '../domain/time.ts';
import type { Person } from '../domain/user.ts';
import { nextVersion } from '../domain/versioned.ts';
import { bestEffort } from '../runtime/log.ts';
import type { Actor } from './audit.ts';
import { eraseProject } from './erasure.ts';
import { importOf, numberFindings } from './findings/create.ts';
import { evidenceOfProject } from './findings/evidence.ts';
import { copyEvidence, copyNarrativeEvidence, reserveCopyIds } from './findings/evidence-copies.ts';
import { commitImport } from './imports.ts';
import { PROJECT, UNFINISHED_PROJECT } from './kinds.ts';
import { evidenceOfNarrative, loadSections } from './narrative.ts';
import { type Owners, ownersUnchanged, projectWrites, sectionWrites, startingWrites, textWrites } from './projects.ts';
import { commit } from './table/commit.ts';
import { query, read } from './table/read.ts';
import { retryWhileStale } from './table/retry.ts';
import { put, remove } from './table/writes.ts';

export interface FollowUp {
  earlier: Project;
  project: Project;
  text: ProjectText;
  owners: Owners;
  originals: Finding[];
  author: Person;
}

async function evidenceOf({ earlier, originals }: FollowUp): Promise<Evidence[][]> {
  if (originals.length === 0) return [];
  const byFinding = groupBy(await evidenceOfProject(earlier), ({ finding_number }) => finding_number);
  return originals.map((one) => byFinding.get(one.number)?.filter((piece) => isAttached(piece, one)) ?? []);
}

async function fill(actor: Actor, followUp: FollowUp, hidden: Project): Promise<Project> {
  const { earlier, project, originals, author, owners } = followUp;
  const [evidence, sections, pictures] = await Promise.all([
    evidenceOf(followUp),
    loadSections(earlier),
    evidenceOfNarrative(earlier),
  ]);
  const copyIds = await reserveCopyIds([...evidence.flat(), ...pictures]);
  const drafts = originals.map((original) => carriedOver(original, copyIds));
  const findings = await numberFindings(project, drafts, author, project.created_at);
  const copies = findings.flatMap((owner, index) =>
    (evidence[index] ?? []).map((original) => ({ original, id: copyIds.get(original.id) ?? 0, owner })),
  );

  const shown = nextVersion(project, {});
  const { rows, writes } = importOf(project, findings);
  const events = [raise('project.created', shown, {})];
  const deed = { action: 'project.created', id: project.uuid, project_id: project.id, events } as const;
  await commitImport(
    actor,
    deed,
    [...rows, ...(await copyEvidence(copies)), ...(await copyNarrativeEvidence(pictures, project, copyIds))],
    [
      ...writes,
      ...projectWrites(hidden, shown),
      ...sectionWrites(project, sectionsCarriedOver(sections, copyIds)),
      ...ownersUnchanged(owners),
      remove(UNFINISHED_PROJECT.at(project.uuid)),
    ],
  );
  return shown;
}

/** The erasure's first commit changes the project, after which the follow-up can no longer finish. */
function discard(uuid: string, now: Instant): Promise<void> {
  return retryWhileStale(async () => {
    const project = await read(PROJECT.at(uuid));
    if (project?.unfinished) await eraseProject(project, UNFINISHED_PROJECT.at(uuid), now);
  });
}

/**
 * The project is stored hidden, filled, and shown by one last commit. It is there from the start so that its client's
 * erasure finds it, and a note says so, in case this never ends.
 */
export async function saveFollowUp(actor: Actor, followUp: FollowUp): Promise<Project> {
  const { project, text, owners } = followUp;
  const { uuid, created_at } = project;
  const hidden: Project = { ...project, deleted_at: created_at, unfinished: true };
  await commit([
    ...projectWrites(undefined, hidden),
    ...startingWrites(project),
    ...textWrites(project, text),
    ...ownersUnchanged(owners),
    put(UNFINISHED_PROJECT.at(uuid), { version: 1, uuid, started_at: created_at }),
  ]);
  try {
    return await fill(actor, followUp, hidden);
  } catch (error) {
    await bestEffort('clear a failed follow-up', discard(uuid, created_at));
    throw error;
  }
}

/** No function runs for so long. */
const ABANDONED_AFTER = HOUR;

export async function clearAbandonedFollowUps(now: Instant): Promise<void> {
  for (const { uuid, started_at } of await query(UNFINISHED_PROJECT.under())) {
    if (after(started_at, ABANDONED_AFTER) < now) await discard(uuid, now);
  }
}
