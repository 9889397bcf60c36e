import pMap from 'p-map';
import { inGroups } from '../../shared/domain/collections.ts';
import { after, type Instant, monthOf } from '../../shared/domain/time.ts';
import { announce } from '../../shared/events/announce.ts';
import { nudge } from '../../shared/events/nudge.ts';
import { waitMs } from '../../shared/runtime/waits.ts';
import { channelsWithDue } from '../../shared/store/deliveries.ts';
import type { Bookmark } from '../../shared/store/documents.ts';
import { entriesBetween, loadBookmark, moveBookmark } from '../../shared/store/events.ts';

const ENTRIES_AT_ONCE = 200;

/** More than this many failures are no bad entries but an outage, which the bookmark waits out. */
const MOST_STUCK = 100;

/** A long backlog is left for the next run, well before this one times out. */
const RUN_MS = 30_000;

async function readOn(bookmark: Bookmark, until: Instant): Promise<Omit<Bookmark, 'version'>> {
  const deadline = Date.now() + RUN_MS;
  const stuck = await announce(bookmark.stuck);
  let { read_to } = bookmark;
  for await (const entries of inGroups(entriesBetween(read_to, until), ENTRIES_AT_ONCE)) {
    stuck.push(...(await announce(entries.filter(({ hasEvents }) => hasEvents).map(({ cursor }) => cursor))));
    if (stuck.length > MOST_STUCK) throw new Error('Events cannot be announced.');
    read_to = entries.at(-1)?.cursor ?? read_to;
    if (Date.now() > deadline) return { read_to, stuck };
  }
  // So an idle stage writes its bookmark once a month, and never reads through many empty months.
  return { read_to: monthOf(read_to) < monthOf(until) ? until : read_to, stuck };
}

/** Reads each audit entry once, a little after its time, and announces those that the stream has not brought. */
export async function announceMissedEvents(now: Instant): Promise<void> {
  const bookmark = await loadBookmark(now);
  const next = await readOn(bookmark, after(now, -waitMs('stream')));
  await moveBookmark(bookmark, next);
  if (next.stuck.length > 0) throw new Error('Some events keep failing.');
}

/** Later retries, the daily digests, and whatever a death or a lost message has left behind. */
export async function sendWhatIsDue(now: Instant): Promise<void> {
  await pMap(channelsWithDue(now), nudge, { concurrency: 8 });
}
