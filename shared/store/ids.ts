import type { IdKind } from './all-kinds.ts';
import { LAST_ID } from './kinds.ts';
import { advance } from './table/counters.ts';

/** Reserves `count` ids in a row, and returns the first. */
export async function reserveIds(kind: IdKind, count = 1): Promise<number> {
  const last = (await advance(LAST_ID.at(kind), { last: count }))?.last;
  if (last === undefined) throw new Error('The counter gave no value.');
  return last - count + 1;
}
