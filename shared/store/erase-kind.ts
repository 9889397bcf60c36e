import { eraseObjects } from '../files/bucket.ts';
import { childrenOf } from './all-kinds.ts';
import { LAST_NUMBERS } from './kinds.ts';
import { removeKeys, removeRange } from './table/bulk.ts';
import { commit } from './table/commit.ts';
import { type Key, nameOf, objectFolder, type RawKey } from './table/items.ts';
import { type Place, shelvesUpTo } from './table/key-layout.ts';
import type { Kind } from './table/kind.ts';
import { pages, read } from './table/read.ts';
import { StaleError } from './table/retry.ts';
import { remove } from './table/writes.ts';

/** How many items of each kind were erased. */
export type Erased = Map<Kind, number>;

async function rangesOf(kind: Kind, start: Place) {
  const [project, number] = start;
  if (!kind.isShelved || number !== undefined) return [kind.under(...start)];
  const highest = (await read(LAST_NUMBERS.at(String(project))))?.number ?? 0;
  return shelvesUpTo(highest).map(([first]) => ({ pk: kind.at(...start, first).pk, prefix: '', shape: kind.shape }));
}

async function removeUnlessTakenOver(key: Key, version: number): Promise<void> {
  try {
    await commit([remove(key, { version })]);
  } catch (error) {
    if (!(error instanceof StaleError)) throw error;
  }
}

/** The items that lead to a parent from elsewhere. */
async function eraseLeads(kind: Kind, parents: unknown[], spared?: RawKey): Promise<void> {
  for (const parent of parents) {
    const places = kind.foundFrom?.(parent) ?? [];
    const keys = places.map((place) => kind.at(...place)).filter((key) => !spared || nameOf(key) !== nameOf(spared));
    const version = kind.versionWhileOwn?.(parent);
    if (version === undefined) await removeKeys(keys);
    else for (const key of keys) await removeUnlessTakenOver(key, version);
  }
}

/** Shelves go first, since the count that says how many there are goes with the rest. */
const partsOf = (parent: Kind) => childrenOf(parent).sort((a, b) => Number(b.isShelved) - Number(a.isShelved));

/** Children go before their parents, so that a repeat still finds what is left. */
async function eraseAll(kind: Kind, start: Place, erased: Erased): Promise<void> {
  const ranges = await rangesOf(kind, start);
  for (const child of partsOf(kind)) {
    if (!child.foundFrom) await eraseAll(child, start, erased);
    else for (const range of ranges) for await (const parents of pages(range)) await eraseLeads(child, parents);
  }
  for (const range of ranges) {
    erased.set(kind, (erased.get(kind) ?? 0) + (await removeRange(range)));
    await eraseObjects(objectFolder(range.pk, range.prefix));
  }
}

/**
 * Erases every item and file that a thing holds, as the kinds declare them. Its own item is left, and so is `spared`,
 * for the caller to remove last.
 */
export async function eraseContents<Doc, At extends Place>(
  kind: Kind<Doc, At>,
  place: At,
  thing: Doc,
  spared?: RawKey,
): Promise<Erased> {
  const erased: Erased = new Map();
  for (const child of partsOf(kind)) {
    await (child.foundFrom ? eraseLeads(child, [thing], spared) : eraseAll(child, place, erased));
  }
  const { pk, sk } = kind.at(...place);
  await eraseObjects(objectFolder(pk, sk));
  return erased;
}
