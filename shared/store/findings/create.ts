import { sum } from '../../domain/counts.ts';
import { conflict } from '../../domain/failure.ts';
import type { Finding, FindingDraft } from '../../domain/finding.ts';
import { HIGHEST_NUMBER, newFindingUuid } from '../../domain/locator.ts';
import type { Project } from '../../domain/project.ts';
import { tallyOf } from '../../domain/tally.ts';
import type { Instant } from '../../domain/time.ts';
import type { Person } from '../../domain/user.ts';
import { firstVersion } from '../../domain/versioned.ts';
import type { Actor } from '../audit.ts';
import { reserveIds } from '../ids.ts';
import { commitImport } from '../imports.ts';
import { FINDING, FINDING_TEXT, IMPORT_MARKERS, LAST_NUMBERS } from '../kinds.ts';
import { advance } from '../table/counters.ts';
import { add, type Write } from '../table/writes.ts';
import { split } from './parts.ts';
import { saveFinding, tallyWrites } from './save.ts';

/** Gives drafts their ids, numbers and orders, after the project's last. It stores no finding. */
export async function numberFindings(
  project: Project,
  drafts: FindingDraft[],
  author: Person,
  now: Instant,
): Promise<Finding[]> {
  const count = drafts.length;
  if (count === 0) return [];
  const room = { counter: 'number', is: '<=', value: HIGHEST_NUMBER - count } as const;
  const [firstId, last] = await Promise.all([
    reserveIds('finding', count),
    advance(LAST_NUMBERS.at(project.uuid), { number: count, order: count }, room),
  ]);
  if (!last?.number || !last.order) throw conflict('The project can take no more findings.');

  const [firstNumber, firstOrder] = [last.number - count + 1, last.order - count + 1];
  return drafts.map((draft, index) => ({
    template: null,
    source: null,
    ...draft,
    ...firstVersion(now),
    id: firstId + index,
    uuid: newFindingUuid(project.uuid, firstNumber + index),
    number: firstNumber + index,
    order: firstOrder + index,
    author,
    deleted_at: null,
  }));
}

export async function createFinding(
  actor: Actor,
  project: Project,
  draft: FindingDraft,
  author: Person,
  now: Instant,
): Promise<Finding> {
  const [finding] = await numberFindings(project, [draft], author, now);
  if (!finding) throw new Error('The finding was not numbered.');
  await saveFinding(actor, project, { before: undefined, after: finding });
  return finding;
}

/** Stores findings that were numbered together, all or nothing. `made` is where the import's result is. */
export function importFindings(
  actor: Actor,
  project: Project,
  findings: Finding[],
  made: string,
  along: Write[] = [],
): Promise<void> {
  const import_id = findings[0]?.number;
  const rows = findings.flatMap((finding) => {
    const { head, text } = split(finding);
    const headRow = { key: FINDING.at(project.uuid, finding.number), doc: { ...head, import_id } };
    return text ? [headRow, { key: FINDING_TEXT.at(project.uuid, finding.number), doc: text }] : [headRow];
  });
  return commitImport(actor, { action: 'project.imported', id: project.uuid, project_id: project.id, made }, rows, [
    ...add(IMPORT_MARKERS.at(project.uuid), import_id ? { [import_id]: findings.length } : {}),
    ...tallyWrites(project, sum(findings.map(tallyOf))),
    ...along,
  ]);
}
