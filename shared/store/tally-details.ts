import { chunksOf, filtered } from '../domain/collections.ts';
import { type Counts, difference } from '../domain/counts.ts';
import {
  asRecounted,
  DETAILS_A_WRITE,
  DETAILS_VERSION,
  detailsIn,
  detailsOf,
  hasRightDetails,
} from '../domain/tally-details.ts';
import { isLive } from '../domain/versioned.ts';
import type { Listing } from './catalogue.ts';
import { listOf } from './findings/list.ts';
import { PROJECT, TALLY } from './kinds.ts';
import { commit } from './table/commit.ts';
import { StaleError } from './table/retry.ts';
import { addWhile, unchanged } from './table/writes.ts';

/** More would fill the tally's item. A project with so many is counted each time. */
const MOST_DETAILS_KEPT = 5000;

async function keep({ project, tally }: Listing, counts: Counts): Promise<void> {
  const corrections = chunksOf(Object.entries(difference(detailsIn(tally), counts)), DETAILS_A_WRITE);
  const parts = corrections.map((entries): Counts => Object.fromEntries(entries));
  parts.push({ ...parts.pop(), ...asRecounted(tally) });
  try {
    for (const [index, part] of parts.entries()) {
      const seen = { counter: DETAILS_VERSION, value: (tally[DETAILS_VERSION] ?? 0) + index };
      const update = addWhile(TALLY.at(project.uuid), { ...part, [DETAILS_VERSION]: 1 }, seen);
      await commit([update, unchanged(PROJECT.at(project.uuid), project)]);
    }
  } catch (error) {
    // Someone was at work on the project. Its next reader tries again.
    if (!(error instanceof StaleError)) throw error;
  }
}

/** From the tally if it has them right. Otherwise they are counted from the findings, and kept for the next reader. */
export async function loadDetails(listing: Listing): Promise<Counts> {
  if (hasRightDetails(listing.tally)) return listing.tally;

  const counts: Counts = {};
  for await (const finding of filtered(listOf(listing.project, 'newest'), isLive)) {
    for (const cell of Object.keys(detailsOf(finding))) counts[cell] = (counts[cell] ?? 0) + 1;
  }
  if (Object.keys(counts).length <= MOST_DETAILS_KEPT) await keep(listing, counts);
  return counts;
}
