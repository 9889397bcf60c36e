import { kindOf } from '../all-kinds.ts';
import type { RawKey } from '../table/items.ts';

const partsOf = (key: RawKey) => kindOf(key)?.partsOf(key) ?? {};

/** The locator of the project that an item is part of, if it is part of one. A link only leads to one. */
export const projectOf = (key: RawKey): string | undefined =>
  kindOf(key)?.foundFrom ? undefined : partsOf(key).project;

/** The id of an item, or for one on a shelf its number. */
export function idIn(key: RawKey): number {
  const { id, number } = partsOf(key);
  return Number(id ?? number);
}

/** The number of the finding that a piece of evidence, a comment or a retest hangs on. */
export const findingNumberIn = (key: RawKey): number => Number(partsOf(key).number);
