import { randomUUID } from 'node:crypto';
import { groupBy } from '../domain/collections.ts';
import { after, type Instant, MINUTE } from '../domain/time.ts';
import { nextVersion } from '../domain/versioned.ts';
import { bestEffort } from '../runtime/log.ts';
import { fileOf } from './all-kinds.ts';
import { type Actor, commitAs, type Deed } from './audit.ts';
import type { PendingImport } from './documents.ts';
import { progressTowards } from './job-progress.ts';
import { PENDING_IMPORT } from './kinds.ts';
import { putRows, type Row, removeKeys } from './table/bulk.ts';
import { commit } from './table/commit.ts';
import { discardObjects } from './table/items.ts';
import { itemPages, query } from './table/read.ts';
import { StaleError } from './table/retry.ts';
import { put, remove, type Write } from './table/writes.ts';

/** Twice the import function's timeout. */
const ABANDONED_AFTER = 10 * MINUTE;

export const isAbandoned = ({ started_at }: PendingImport, now: Instant): boolean =>
  after(started_at, ABANDONED_AFTER) < now;

/** Takes the partitions in turn, so that no one of them gets a run of writes. */
function interleave(partitions: Row[][]): Row[] {
  const longest = Math.max(...partitions.map((rows) => rows.length));
  return Array.from({ length: longest }, (_, index) => partitions.flatMap((rows) => rows[index] ?? [])).flat();
}

/**
 * Stores more rows than a transaction holds, all or nothing. The rows, in the order of their keys, carry the id of
 * their import and stay hidden until `writes` commit its marker. A note says where they are, in case it never does.
 */
export async function commitImport(actor: Actor, deed: Deed, rows: Row[], writes: Write[]): Promise<void> {
  const now = new Date().toISOString();
  await bestEffort('clear abandoned imports', clearAbandonedImports(now));
  if (rows.length === 0) return commitAs(actor, deed, writes);

  const partitions = groupBy(rows, ({ key }) => key.pk);
  const ranges = [...partitions].map(([pk, own]) => ({ pk, from: own[0].key.sk, to: (own.at(-1) ?? own[0]).key.sk }));
  const pending: PendingImport = { version: 1, id: randomUUID(), started_at: now, ranges };
  await commit([put(PENDING_IMPORT.at(pending.id), pending)]);
  try {
    await putRows(interleave([...partitions.values()]), progressTowards(rows.length, actor));
    await commitAs(actor, deed, [...writes, remove(PENDING_IMPORT.at(pending.id), pending)]);
  } catch (error) {
    await bestEffort('clear a failed import', abandon(pending));
    throw error;
  }
}

/** Changing the note first settles it: the import has either committed, or now never can. */
async function abandon(pending: PendingImport): Promise<void> {
  const key = PENDING_IMPORT.at(pending.id);
  try {
    await commit([put(key, nextVersion(pending, {}))]);
  } catch (error) {
    if (error instanceof StaleError) return;
    throw error;
  }
  for (const range of pending.ranges) {
    for await (const rows of itemPages(range)) {
      await discardObjects(rows.map((row) => fileOf({ ...row, pk: range.pk, sk: String(row.sk) })));
      await removeKeys(rows);
    }
  }
  await removeKeys([key]);
}

/** Removes the hidden rows of imports that died, and returns how many imports those were. */
export async function clearAbandonedImports(now: Instant): Promise<number> {
  const pending = await query(PENDING_IMPORT.under());
  const abandoned = pending.filter((one) => isAbandoned(one, now));
  for (const one of abandoned) await abandon(one);
  return abandoned.length;
}
