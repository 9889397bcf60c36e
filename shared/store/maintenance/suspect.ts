import { type Counts, difference } from '../../domain/counts.ts';
import { commit } from '../table/commit.ts';
import type { Key } from '../table/items.ts';
import { nameOf } from '../table/items.ts';
import { addWhile, type Write } from '../table/writes.ts';

type DriftKind =
  | 'tally'
  | 'project-counts'
  | 'admin-count'
  | 'project-link'
  | 'user-link'
  | 'address'
  | 'key-owner'
  | 'open-retest'
  | 'scanner-rule'
  | 'acceptance'
  | 'counter'
  | 'text'
  | 'file'
  | 'stuck-job'
  | 'abandoned-import';

/** A disagreement in one survey: drift, or only a write that landed between two pages of the scan. */
export interface Suspect {
  kind: DriftKind;
  /** The key of the item that looks wrong. */
  subject: string;
  detail: string;
  /** The versions of all that the verdict rests on. Equal in two surveys, they show that nothing was in flight. */
  witness: unknown;
  /** Says whether it could be mended. It throws `StaleError`, and writes nothing, if what it rests on has changed. */
  mend?(): Promise<boolean>;
}

export const mendWith = (writes: Write[]) => async () => {
  await commit(writes);
  return true;
};

/** An update expression holds 4 KB. What is left over shows in the next survey. */
const COUNTERS_A_REPAIR = 250;

interface Comparison {
  kind: DriftKind;
  key: Key<Counts>;
  stored: Counts | undefined;
  expected: Counts;
  witness: unknown;
  guards?: Write[];
  /** Counters that conditions rely on, and that must be there even at 0. */
  required?: string[];
}

export function compareCounts({ kind, key, stored = {}, expected, witness, ...rest }: Comparison): Suspect[] {
  const absent = (rest.required ?? []).filter((name) => !(name in stored)).map((name) => [name, 0]);
  const change: Counts = { ...Object.fromEntries(absent), ...difference(stored, expected) };
  const names = Object.keys(change).sort();
  if (names.length === 0) return [];

  const detail = names.map((name) => `${name} is ${stored[name] ?? 'absent'}, not ${expected[name] ?? 0}`).join('; ');
  const amounts = Object.fromEntries(Object.entries(change).slice(0, COUNTERS_A_REPAIR));
  const [counter = ''] = Object.keys(amounts);
  const mend = mendWith([addWhile(key, amounts, { counter, value: stored[counter] ?? 0 }), ...(rest.guards ?? [])]);
  return [{ kind, subject: nameOf(key), detail, witness: [witness, stored], mend }];
}

/** For a guard that an item is still not there. */
export const ABSENT = { version: 0 };
