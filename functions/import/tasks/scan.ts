import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import { collect, filtered, isPresent } from '../../../shared/domain/collections.ts';
import type { Finding } from '../../../shared/domain/finding.ts';
import { isLocked } from '../../../shared/domain/finding-change.ts';
import { ruleKey } from '../../../shared/domain/scanner-rules.ts';
import { dayOf } from '../../../shared/domain/time.ts';
import { isLive } from '../../../shared/domain/versioned.ts';
import { importFindings, numberFindings } from '../../../shared/store/findings/create.ts';
import { findSummaries, withText } from '../../../shared/store/findings/find.ts';
import { listOf } from '../../../shared/store/findings/list.ts';
import { saveImportedChange } from '../../../shared/store/findings/save.ts';
import { beginScan, takeScanTurn } from '../../../shared/store/findings/scans.ts';
import { rulesOf } from '../../../shared/store/findings/step.ts';
import { commitReceipt } from '../../../shared/store/receipts.ts';
import { loadRuleOwners } from '../../../shared/store/scanner-rules.ts';
import { retryWhileStale, StaleError } from '../../../shared/store/table/retry.ts';
import { templatesById } from '../../../shared/store/templates.ts';
import type { ImportTask } from '../../../shared/tasks/tasks.ts';
import { match } from '../scanners/project/match.ts';
import { newFindings } from '../scanners/project/new-findings.ts';
import { type Rescan, rescan } from '../scanners/project/rescan.ts';
import { named, type Outcome, resultOf, type Summary } from '../scanners/project/result.ts';
import { readScan } from '../scanners/read-scan.ts';
import type { Scan, ScannedRule } from '../scanners/scan.ts';
import { assertRoomFor, counted, storeResult } from './outcome.ts';

type ScanTask = ImportTask & { kind: 'scan' };

/** A finding that the file reports again, and what is to become of it. */
interface Planned {
  uuid: string;
  rules: ScannedRule[];
  outcome: Outcome;
}

interface Begun extends Omit<Summary, 'outcomes'> {
  planned: Planned[];
  /** Where the result is. An earlier attempt of the same request may have stored it. */
  made: string;
}

const LEFT_DELETED = { changes: undefined, isEscalated: false, isFoundAgain: false };
const LEFT_RELEASED = {
  changes: undefined,
  warning: 'A scan does not change what has been reviewed and released. Put back to draft, and import again, to update',
};

function newsOf({ project, refresh }: ScanTask, finding: Finding, rules: ScannedRule[]): Rescan {
  const news = rescan(finding, rules, { refresh, today: dayOf(new Date().toISOString()) });
  return news.changes && isLocked(finding, { project, by: 'import' }) ? { ...news, ...LEFT_RELEASED } : news;
}

function consider(task: ScanTask, finding: Finding, rules: ScannedRule[]) {
  const isDeleted = !isLive(finding);
  const { changes, ...news } = isDeleted ? LEFT_DELETED : newsOf(task, finding, rules);
  return { changes, outcome: { ...news, finding: named(finding), isUpdated: changes !== undefined, isDeleted } };
}

async function compare(task: ScanTask, scan: Scan) {
  const earlier = await collect(filtered(listOf(task.project, 'newest'), ({ source }) => source !== null));
  const { owners } = await loadRuleOwners();
  const templateIdOf = ({ content: { extra_fields } }: ScannedRule) =>
    owners[ruleKey(`${extra_fields.scanner}:${extra_fields.rule_id}`)];
  const { fresh, reported, absent } = match(scan, earlier.reverse(), { minSeverity: task.minSeverity, templateIdOf });
  const templates = await templatesById(fresh.map(templateIdOf).filter(isPresent));
  const drafts = newFindings(fresh, (rule) => templates.get(templateIdOf(rule) ?? 0));

  const rulesByUuid = new Map([...reported].map(([{ uuid }, rules]) => [uuid, rules]));

  const planned: Planned[] = [];
  for await (const finding of withText(reported.keys())) {
    const rules = rulesByUuid.get(finding.uuid) ?? [];
    planned.push({ uuid: finding.uuid, rules, outcome: consider(task, finding, rules).outcome });
  }
  return { drafts, planned, absent: absent.map(named) };
}

function storeSummary(task: ScanTask, scan: Scan, summary: Summary): Promise<void> {
  const result = resultOf(scan, summary);
  const { created_count, updated_count, unchanged_count } = result;
  const counts = `${counted(created_count, 'finding')} created, ${updated_count} updated, ${unchanged_count} unchanged`;
  return storeResult(task, `Scan import completed. ${counts}.`, result);
}

const outcomesOf = (planned: Planned[]) => planned.map(({ outcome }) => outcome);

/** Commits the new findings, all or nothing, and plans what is to become of the earlier ones. */
async function addNewFindings(task: ScanTask, scan: Scan): Promise<Begun> {
  const { project, author, dryRun } = task;
  const turn = await takeScanTurn(project);
  const { beginner, guards, made } = await beginScan(task.actor, new Date().toISOString());
  const { drafts, planned, absent } = await compare(task, scan);
  if (made) return { created: [], planned, absent, made };
  await assertRoomFor(project, drafts.length);

  const findings = await numberFindings(project, dryRun ? [] : drafts, author, new Date().toISOString());
  const created = drafts.map(({ title }, index) => ({ uuid: findings[index]?.uuid ?? null, title }));
  await storeSummary(task, scan, { created, outcomes: outcomesOf(planned), absent });
  if (!dryRun) await importFindings(beginner, project, findings, task.resultObject, [turn, ...guards]);
  return { created, planned, absent, made: task.resultObject };
}

/** Gives what became of the finding, which is not as planned if somebody else changed it first. */
async function update(task: ScanTask, { uuid, rules, outcome }: Planned, importId: string): Promise<Outcome> {
  if (!outcome.isUpdated) return outcome;
  return retryWhileStale(async () => {
    const [found] = await findSummaries([uuid]);
    const [before] = await collect(withText(found ? [found.finding] : []));
    if (!found || !before?.source) return { ...outcome, isUpdated: false };
    // Another attempt of this very request got here first.
    if (before.source.changed_by === importId) return outcome;

    // The project may have come to require review since the scan began.
    const { project } = found;
    const now = consider({ ...task, project }, before, rules);
    if (!now.changes) return now.outcome;
    const source = { ...before.source, ...now.changes.source, changed_by: importId };
    const step = await rulesOf(project, 'import', new Date().toISOString()).change(before, {
      ...now.changes,
      source,
    });
    await saveImportedChange(task.actor, project, step);
    return now.outcome;
  });
}

/** Changing the earlier findings is safe to repeat, so an import that dies among them is finished by the next. */
export async function importScan(task: ScanTask, bytes: AsyncIterable<Uint8Array>): Promise<void> {
  const scan = await readScan(bytes);
  const { created, planned, absent, made } = await retryWhileStale(() => addNewFindings(task, scan));
  if (task.dryRun) return;

  const outcomes = await pMap(planned, (one) => update(task, one, basename(made)), { concurrency: 8 });
  const isFirstAttempt = made === task.resultObject;
  if (isFirstAttempt && !isDeepStrictEqual(outcomes, outcomesOf(planned))) {
    await storeSummary(task, scan, { created, outcomes, absent });
  }
  // Last, so that the repeat of a scan that died finishes it.
  await commitReceipt(task.actor, made);
  // This attempt has no result of its own. Starting again answers it from the receipt, as any repeat is.
  if (!isFirstAttempt) throw new StaleError();
}
