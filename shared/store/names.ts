import { randomInt } from 'node:crypto';
import type { Names } from '../domain/names.ts';
import { type Actor, commitAs, type Deed } from './audit.ts';
import { NAMES, NAMES_COPY } from './kinds.ts';
import { commit } from './table/commit.ts';
import type { Key } from './table/items.ts';
import { read, readMany } from './table/read.ts';
import { retryWhileStale } from './table/retry.ts';
import { put, set, unchanged, type Write } from './table/writes.ts';

/** Most requests read the names, and one item takes 3,000 reads a second. The copies change in its own transaction. */
const COPIES = [1, 2, 3, 4].map((index) => NAMES_COPY.at(index));

/** To read along with other items. Give what was found to `namesFrom`. */
export const anyNamesKey = (): Key<Names> => COPIES[randomInt(COPIES.length + 1)] ?? NAMES.at();

/** An upgraded or restored table has no copies until the sweep has run. */
export async function namesFrom(found: Names | undefined): Promise<Names> {
  const names = found ?? (await read(NAMES.at()));
  if (!names) throw new Error('The table has no first data. Run `assay bootstrap`.');
  return names;
}

export const loadNames = async (): Promise<Names> => namesFrom(await read(anyNamesKey()));

const copyWrites = (names: Names) => COPIES.map((key) => set(key, names));

export const namesWrites = (names: Names): Write[] => [put(NAMES.at(), names), ...copyWrites(names)];

export const saveNames = (actor: Actor, deed: Deed, names: Names): Promise<void> =>
  commitAs(actor, deed, namesWrites(names));

export function copyNames(): Promise<void> {
  return retryWhileStale(async () => {
    const [names, ...copies] = await readMany([NAMES.at(), ...COPIES]);
    if (!names || copies.every((copy) => copy?.version === names.version)) return;
    await commit([unchanged(NAMES.at(), names), ...copyWrites(names)]);
  });
}
