import { sum } from '../../domain/counts.ts';
import { raise } from '../../domain/events/raise.ts';
import { conflict } from '../../domain/failure.ts';
import { type Finding, type FindingDraft, isReleased } from '../../domain/finding.ts';
import { HIGHEST_NUMBER, newFindingUuid } from '../../domain/locator.ts';
import type { Project } from '../../domain/project.ts';
import { tallyOf } from '../../domain/tally.ts';
import type { Instant } from '../../domain/time.ts';
import { type Person, personOf, type User } from '../../domain/user.ts';
import { firstVersion, type Stamped } from '../../domain/versioned.ts';
import type { Actor } from '../audit.ts';
import { reserveIds } from '../ids.ts';
import { commitImport } from '../imports.ts';
import { FINDING, FINDING_TEXT, IMPORT_MARKERS, LAST_NUMBERS, PROJECT } from '../kinds.ts';
import type { Row } from '../table/bulk.ts';
import { advance } from '../table/counters.ts';
import { read } from '../table/read.ts';
import { StaleError } from '../table/retry.ts';
import { add, unchanged, type Write } from '../table/writes.ts';
import { split } from './parts.ts';
import { saveFinding, tallyWrites } from './save.ts';
import { rulesOf } from './step.ts';

type Created = Omit<Finding, keyof Stamped | 'id' | 'uuid' | 'number' | 'order' | 'author'>;

/** Gives findings their ids, numbers and orders, after the project's last. Thousands come at once, so they are not copied. */
async function place(project: Project, drafts: Created[], author: Person, now: Instant): Promise<Finding[]> {
  const count = drafts.length;
  if (count === 0) return [];
  const room = { counter: 'number', is: '<=', value: HIGHEST_NUMBER - count } as const;
  const [firstId, last] = await Promise.all([
    reserveIds('finding', count),
    advance(LAST_NUMBERS.at(project.uuid), { number: count, order: count }, room),
  ]);
  if (!last?.number || !last.order) throw conflict('The project can take no more findings.');

  const [firstNumber, firstOrder] = [last.number - count + 1, last.order - count + 1];
  return drafts.map((draft, index) =>
    Object.assign(draft, firstVersion(now), {
      id: firstId + index,
      uuid: newFindingUuid(project.uuid, firstNumber + index),
      number: firstNumber + index,
      order: firstOrder + index,
      author,
    }),
  );
}

/** The findings that an import is to store. It stores none. */
export async function numberFindings(project: Project, drafts: FindingDraft[], author: Person, now: Instant) {
  const steps = await rulesOf(project, 'import', now).create(drafts, (created) => place(project, created, author, now));
  return steps.map(({ after }) => after);
}

export async function createFinding(
  actor: Actor,
  project: Project,
  draft: FindingDraft,
  author: Person & Pick<User, 'type'>,
  now: Instant,
): Promise<Finding> {
  const rules = rulesOf(project, author.type, now);
  const [step] = await rules.create([draft], (created) => place(project, created, personOf(author), now));
  if (!step) throw new Error('The finding was not numbered.');
  await saveFinding(actor, project, step);
  return step.after;
}

/** The rows of findings that were numbered together, and the writes that make them show. */
export function importOf(project: Project, findings: Finding[]): { rows: Row[]; writes: Write[] } {
  const import_id = findings[0]?.number;
  const rows = findings.flatMap((finding) => {
    const { head, text } = split(finding);
    const headRow = { key: FINDING.at(project.uuid, finding.number), doc: Object.assign(head, { import_id }) };
    return text ? [headRow, { key: FINDING_TEXT.at(project.uuid, finding.number), doc: text }] : [headRow];
  });
  const marker = add(IMPORT_MARKERS.at(project.uuid), import_id ? { [import_id]: findings.length } : {});
  return { rows, writes: [...marker, ...tallyWrites(project, sum(findings.map(tallyOf)))] };
}

/** The project is read again at the commit, so that no other edit of it makes a long import start again. */
const whileNoReviewIsRequired = ({ uuid }: Project): Write => ({
  async action(commitId) {
    const project = await read(PROJECT.at(uuid));
    if (!project || project.review_required) throw new StaleError();
    return unchanged(PROJECT.at(uuid), project).action(commitId);
  },
});

/** Stores findings that were numbered together, all or nothing. `made` is where the import's result is. */
export function importFindings(
  actor: Actor,
  project: Project,
  findings: Finding[],
  made: string,
  along: Write[] = [],
): Promise<void> {
  const { rows, writes } = importOf(project, findings);
  const events = [raise('import.completed', project, { created_count: findings.length })];
  const deed = { action: 'project.imported', id: project.uuid, project_id: project.id, made, events } as const;
  const gate = findings.some(isReleased) ? [whileNoReviewIsRequired(project)] : [];
  return commitImport(actor, deed, rows, [...writes, ...gate, ...along]);
}
