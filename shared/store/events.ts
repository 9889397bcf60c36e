import { flattened, isPresent, mapped, mergedAll } from '../domain/collections.ts';
import type { Committed } from '../domain/events/raise.ts';
import { after, DAY, type Instant } from '../domain/time.ts';
import { nextVersion } from '../domain/versioned.ts';
import { auditKey, monthsBetween, partitionsOf } from './audit-partitions.ts';
import type { Bookmark } from './documents.ts';
import { AUDIT_ENTRY, BOOKMARK } from './kinds.ts';
import { putRows } from './table/bulk.ts';
import { commitUnlessStale } from './table/commit-unless-stale.ts';
import { itemPages, read, readMany } from './table/read.ts';
import { put } from './table/writes.ts';

// An audit entry carries the events of its change until they have been announced, and keeps nothing of them after that.

export async function eventsAt(cursors: string[]) {
  const found = await readMany([...new Set(cursors)].map(auditKey));
  const entries = found.filter(isPresent).filter(({ events }) => events);
  return {
    events: entries.flatMap(({ events = [], cursor, created_at, user_id }): Committed[] =>
      events.map((event) => ({ ...event, cursor, timestamp: created_at, actor_id: user_id })),
    ),
    markAnnounced: () => putRows(entries.map(({ events, ...doc }) => ({ key: auditKey(doc.cursor), doc }))),
  };
}

/** Oldest first, after one cursor and before another. None is opened, so none can stop the reading. */
export async function* entriesBetween(from: string, until: string) {
  if (from >= until) return;
  for (const month of monthsBetween(from, until)) {
    const partitions = partitionsOf(month).map((name) =>
      mapped(flattened(itemPages(AUDIT_ENTRY.between([name, from], [name, until]))), (item) => ({
        cursor: String(item.sk),
        hasEvents: item.events !== undefined,
      })),
    );
    for await (const entry of mergedAll(partitions, (a, b) => (a.cursor < b.cursor ? -1 : 1))) {
      if (entry.cursor !== from) yield entry;
    }
  }
}

export const loadBookmark = async (now: Instant): Promise<Bookmark> =>
  (await read(BOOKMARK.at())) ?? { version: 0, read_to: after(now, -DAY), stuck: [] };

/** Of two sweeps at once, the first to finish moves it. */
export async function moveBookmark(bookmark: Bookmark, next: Omit<Bookmark, 'version'>): Promise<void> {
  if (bookmark.read_to === next.read_to && bookmark.stuck.length === next.stuck.length) return;
  await commitUnlessStale([put(BOOKMARK.at(), nextVersion(bookmark, next))]);
}
