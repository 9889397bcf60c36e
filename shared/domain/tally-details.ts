import { isPresent } from './collections.ts';
import type { Counts } from './counts.ts';
import { FINDING_STATUSES, type FindingSummary, isOpen, isReleased, RELEASED_STATUSES } from './finding.ts';
import type { FindingFilter } from './finding-filter.ts';
import { shelfOf } from './locator.ts';
import type { Day } from './time.ts';

/*
 * A tally's details count a project's open, released findings by due date, and its drafts and released findings by
 * shelf. They are wrong in a tally of the first format, which did not keep them, and after a write with more of them
 * than one update holds. Such a tally says so, and the first reader who needs them counts them again.
 */

/** The details are right while this is greater than `SKIPPED`. A new project starts with it at 1. */
export const DETAILS_COUNTED = 'details-counted';
const SKIPPED = 'details-skipped';
/** Moves with every change to the details, so that a recount can tell whether it was overtaken. */
export const DETAILS_VERSION = 'details-version';

/** An update expression holds 4 KB, which is about 370 counters, and an import may touch 225 others. */
export const DETAILS_A_WRITE = 100;

const DUE = 'due/';

/** Short, since a large project has hundreds. */
const shelfCell = (shelf: number, isDraft: boolean) => `${isDraft ? 'd' : 'r'}/${shelf}`;

const isDetail = (cell: string) => /^(due|d|r)\//.test(cell);

/** Whether `check` has nothing to work the cell out from. */
export const isBookkeeping = (cell: string): boolean => cell.startsWith('details-');

/** For a finding that is not deleted. */
export function detailsOf(finding: FindingSummary): Counts {
  const isDue = finding.due_date !== null && isReleased(finding) && isOpen(finding);
  return {
    [shelfCell(shelfOf(finding.number), !isReleased(finding))]: 1,
    ...(isDue && { [`${DUE}${finding.due_date}`]: 1 }),
  };
}

const only = (counts: Counts, keep: (cell: string) => boolean): Counts =>
  Object.fromEntries(Object.entries(counts).filter(([cell]) => keep(cell)));

export const detailsIn = (tally: Counts): Counts => only(tally, isDetail);

export const withoutDetails = (tally: Counts): Counts => only(tally, (cell) => !isDetail(cell));

export const hasRightDetails = (tally: Counts): boolean => (tally[DETAILS_COUNTED] ?? 0) > (tally[SKIPPED] ?? 0);

/** What to add to a tally to say that its details are right again. */
export const asRecounted = (tally: Counts): Counts => ({
  [DETAILS_COUNTED]: (tally[SKIPPED] ?? 0) + 1 - (tally[DETAILS_COUNTED] ?? 0),
});

/** A change to a tally, as it is written. */
export function withBookkeeping(change: Counts): Counts {
  const details = Object.keys(change).filter(isDetail).length;
  if (details === 0) return change;
  const written = details > DETAILS_A_WRITE ? { ...withoutDetails(change), [SKIPPED]: 1 } : change;
  return { ...written, [DETAILS_VERSION]: 1 };
}

export function overdueIn(details: Counts, today: Day): number {
  const past = only(details, (cell) => cell.startsWith(DUE) && cell < `${DUE}${today}`);
  return Object.values(past).reduce((total, count) => total + count, 0);
}

/** The way to count a filter's matches on a shelf. There is one only where the details tell exactly those apart. */
export function shelfCounterFor({ statuses = FINDING_STATUSES, ...others }: FindingFilter) {
  const released = statuses.filter((status) => isReleased({ status })).length;
  const isCounted = [0, RELEASED_STATUSES.length].includes(released) && !Object.values(others).some(isPresent);
  const kinds = [...new Set(statuses.map((status) => !isReleased({ status })))];
  const countOn = (details: Counts, shelf: number) =>
    kinds.reduce((total, isDraft) => total + (details[shelfCell(shelf, isDraft)] ?? 0), 0);
  return isCounted ? countOn : undefined;
}
