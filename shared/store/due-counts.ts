import { chunksOf } from '../domain/collections.ts';
import { type Counts, difference } from '../domain/counts.ts';
import {
  asRecounted,
  DUE_DATES_A_WRITE,
  DUES_VERSION,
  dueCountOf,
  dueCountsIn,
  hasRightDueCounts,
} from '../domain/due-counts.ts';
import { RELEASED_STATUSES } from '../domain/finding.ts';
import { countMatching } from '../domain/tally.ts';
import type { Listing } from './catalogue.ts';
import { queryFindings } from './findings/query.ts';
import { PROJECT, TALLY } from './kinds.ts';
import { commit } from './table/commit.ts';
import { StaleError } from './table/retry.ts';
import { addWhile, unchanged } from './table/writes.ts';

/** More would fill the tally's item. A project with so many is counted each time. */
const MOST_DATES_KEPT = 5000;

const OPEN = { statuses: RELEASED_STATUSES, open: true };

async function keep({ project, tally }: Listing, counts: Counts): Promise<void> {
  const corrections = chunksOf(Object.entries(difference(dueCountsIn(tally), counts)), DUE_DATES_A_WRITE);
  const parts = corrections.map((entries): Counts => Object.fromEntries(entries));
  parts.push({ ...parts.pop(), ...asRecounted(tally) });
  try {
    for (const [index, part] of parts.entries()) {
      const seen = { counter: DUES_VERSION, value: (tally[DUES_VERSION] ?? 0) + index };
      const update = addWhile(TALLY.at(project.uuid), { ...part, [DUES_VERSION]: 1 }, seen);
      await commit([update, unchanged(PROJECT.at(project.uuid), project)]);
    }
  } catch (error) {
    // Someone was at work on the project. Its next reader tries again.
    if (!(error instanceof StaleError)) throw error;
  }
}

/** From the tally if it has them right. Otherwise they are counted from the findings, and kept for the next reader. */
export async function loadDueCounts(listing: Listing): Promise<Counts> {
  if (countMatching(listing.tally, OPEN) === 0) return {};
  if (hasRightDueCounts(listing.tally)) return listing.tally;

  const counts: Counts = {};
  const found = await queryFindings({ scope: [listing], filter: OPEN, audience: 'staff' });
  for await (const finding of found.summaries()) {
    for (const cell of Object.keys(dueCountOf(finding))) counts[cell] = (counts[cell] ?? 0) + 1;
  }
  if (Object.keys(counts).length <= MOST_DATES_KEPT) await keep(listing, counts);
  return counts;
}
