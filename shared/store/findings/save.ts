import { difference, sum } from '../../domain/counts.ts';
import { findingEvents } from '../../domain/events/of-changes.ts';
import { type FindingSummary, projectIsFull } from '../../domain/finding.ts';
import { historyOf } from '../../domain/history.ts';
import { LIMITS } from '../../domain/limits.ts';
import type { Project } from '../../domain/project.ts';
import { isNumbered } from '../../domain/references.ts';
import { sha256 } from '../../domain/secrets.ts';
import { type Tally, tallyOf } from '../../domain/tally.ts';
import { withBookkeeping } from '../../domain/tally-details.ts';
import { jsonBytes } from '../../domain/text.ts';
import { type Actor, auditEntry, commitAs, type Deed, restorableVerbOf } from '../audit.ts';
import type { FindingHead } from '../documents.ts';
import { FINDING, FINDING_TEXT, HISTORY, PAST_REFERENCE, TALLY } from '../kinds.ts';
import { commit } from '../table/commit.ts';
import { add, put, remove, set, type Write } from '../table/writes.ts';
import { isWhole, split, textOf, withoutText } from './parts.ts';
import type { Step } from './step.ts';

/** The bound also fails once the project's erasure has removed its tally, so nothing is added to it after that. */
export function tallyWrites(project: Project, change: Tally): Write[] {
  const value = LIMITS.findingsPerProject - (change.total ?? 0);
  return add(TALLY.at(project.uuid), withBookkeeping(change), {
    counter: 'total',
    is: '<=',
    value,
    otherwise: projectIsFull(),
  });
}

function hasSameText(before: FindingHead | undefined, after: FindingHead): boolean {
  if (!before || !isWhole(before) || !isWhole(after)) return false;
  const earlier = Object.values(textOf(before));
  return Object.values(textOf(after)).every((value, index) => value === earlier[index]);
}

function documentWrites(before: FindingHead | undefined, after: FindingHead): Write[] {
  const [headKey, textKey] = [FINDING.at(after.uuid, after.number), FINDING_TEXT.at(after.uuid, after.number)];
  const wasApart = before?.text_version !== undefined;
  if (!isWhole(after)) return [put(headKey, after)];
  if (wasApart && hasSameText(before, after)) return [put(headKey, withoutText(after))];

  const { head, text } = split(after);
  if (text) return [put(headKey, head), set(textKey, text)];
  return wasApart ? [put(headKey, head), remove(textKey)] : [put(headKey, head)];
}

export function pastReferenceWrites(before: FindingSummary | undefined, after: FindingSummary): Write[] {
  if (!before || !isNumbered(before.reference) || before.reference === after.reference) return [];
  return [set(PAST_REFERENCE.at(after.uuid, sha256(before.reference)), before.reference)];
}

/** The findings, their history and the tally, which always commit together. */
export function findingWrites(actor: Actor, project: Project, steps: Step[]): Write[] {
  const own = steps.flatMap(({ before, after, at }) => {
    const entry = before && historyOf(before, after, actor.user_id, at);
    const historyKey = HISTORY.at(project.uuid, after.number, after.version);
    return [
      ...documentWrites(before, after),
      ...pastReferenceWrites(before, after),
      ...(entry ? [set(historyKey, entry)] : []),
    ];
  });
  const change = sum(steps.map(({ before, after }) => difference(tallyOf(before), tallyOf(after))));
  return [...own, ...tallyWrites(project, change)];
}

export const deedOf = (project: Project, { before, after }: Step): Deed => ({
  action: `finding.${restorableVerbOf(before, after)}`,
  id: after.uuid,
  project_id: project.id,
  events: findingEvents(project, before, after),
});

export const saveFinding = (actor: Actor, project: Project, step: Step, along: Write[] = []): Promise<void> =>
  commitAs(actor, deedOf(project, step), [...findingWrites(actor, project, [step]), ...along]);

export const auditedWrites = (actor: Actor, project: Project, steps: Step[]): Write[] =>
  steps.map((step) => auditEntry(actor, deedOf(project, step)));

/** Saves one of the groups that `inTransactions` made, with an audit entry for each finding. */
export const saveFindings = (actor: Actor, project: Project, steps: Step[], along: Write[] = []): Promise<void> =>
  commit([...findingWrites(actor, project, steps), ...along, ...auditedWrites(actor, project, steps)]);

/** An import has one audit entry and one event for all that it does. Only the end of an accepted risk is told apart. */
export function saveImportedChange(actor: Actor, project: Project, step: Step): Promise<void> {
  const deed = deedOf(project, step);
  const events = deed.events?.filter(({ type }) => type === 'risk.reopened') ?? [];
  const told = events.length > 0 ? [auditEntry(actor, { ...deed, events })] : [];
  return commit([...findingWrites(actor, project, [step]), ...told]);
}

const FINDINGS_A_COMMIT = 30;
const BYTES_A_COMMIT = 1_500_000;

/** Groups findings to fit a transaction's 100 items and 4 MB, at three items each and with room to grow. */
export function inTransactions(steps: Step[]): Step[][] {
  const groups: Step[][] = [];
  let bytes = 0;
  for (const step of steps) {
    const [group, size] = [groups.at(-1), jsonBytes(step.after)];
    const fits = group && group.length < FINDINGS_A_COMMIT && bytes + size <= BYTES_A_COMMIT;
    if (fits) group.push(step);
    else groups.push([step]);
    bytes = fits ? bytes + size : size;
  }
  return groups;
}
