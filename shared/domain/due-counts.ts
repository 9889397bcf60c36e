import type { Counts } from './counts.ts';
import { type FindingSummary, isOpen, isReleased } from './finding.ts';
import type { Day } from './time.ts';
import { isLive } from './versioned.ts';

/*
 * A tally counts a project's open, released findings by due date. These counts are wrong in a tally from the first
 * release, which did not keep them, and after a write with more dates than one update holds. Such a tally says so, and
 * its first reader counts them again.
 */

/** The counts are right while this is greater than `SKIPPED`. A new project starts with it at 1. */
export const DUES_COUNTED = 'dues-counted';
const SKIPPED = 'dues-skipped';
/** Moves with every change to the counts, so that a recount can tell whether it was overtaken. */
export const DUES_VERSION = 'dues-version';

/** An update expression holds 4 KB, which is about 370 counters, and an import may touch 225 others. */
export const DUE_DATES_A_WRITE = 100;

const PREFIX = 'due/';

const isDueCell = (cell: string) => cell.startsWith(PREFIX);

/** Whether `check` can work the cell out from the findings. */
export const isDueBookkeeping = (cell: string): boolean => cell.startsWith('dues-');

export function dueCountOf(finding: FindingSummary): Counts {
  const isCounted = finding.due_date !== null && isLive(finding) && isReleased(finding) && isOpen(finding);
  return isCounted ? { [`${PREFIX}${finding.due_date}`]: 1 } : {};
}

const only = (counts: Counts, keep: (cell: string) => boolean): Counts =>
  Object.fromEntries(Object.entries(counts).filter(([cell]) => keep(cell)));

export const dueCountsIn = (tally: Counts): Counts => only(tally, isDueCell);

export const withoutDueCounts = (tally: Counts): Counts => only(tally, (cell) => !isDueCell(cell));

export const hasRightDueCounts = (tally: Counts): boolean => (tally[DUES_COUNTED] ?? 0) > (tally[SKIPPED] ?? 0);

/** What to add to a tally to say that its counts are right again. */
export const asRecounted = (tally: Counts): Counts => ({
  [DUES_COUNTED]: (tally[SKIPPED] ?? 0) + 1 - (tally[DUES_COUNTED] ?? 0),
});

/** A change to a tally, as it is written. */
export function withDueBookkeeping(change: Counts): Counts {
  const dates = Object.keys(change).filter(isDueCell).length;
  if (dates === 0) return change;
  const written = dates > DUE_DATES_A_WRITE ? { ...withoutDueCounts(change), [SKIPPED]: 1 } : change;
  return { ...written, [DUES_VERSION]: 1 };
}

export function overdueIn(counts: Counts, today: Day): number {
  const past = only(counts, (cell) => isDueCell(cell) && cell < `${PREFIX}${today}`);
  return Object.values(past).reduce((total, count) => total + count, 0);
}
