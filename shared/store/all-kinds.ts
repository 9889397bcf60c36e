import * as z from 'zod';
import * as declared from './kinds.ts';
import type { Item, RawKey } from './table/items.ts';
import type { Kind } from './table/kind.ts';

export const KINDS: Kind[] = Object.values(declared);

/** The name of a counter that hands out ids. */
export type IdKind = NonNullable<(typeof declared)[keyof typeof declared]['ids']>;

export const childrenOf = (parent: Kind): Kind[] => KINDS.filter((kind) => kind.parent === parent);

export const kindOf = (key: RawKey): Kind | undefined => KINDS.find((kind) => kind.partsOf(key));

/** The object in the bucket that an item cannot do without: its own document, or the file that it describes. */
export function fileOf(item: RawKey & Item): string | undefined {
  if (typeof item.object === 'string') return item.object;
  if (!kindOf(item)?.shape.describesFile) return undefined;
  return z.object({ object: z.string() }).parse(JSON.parse(String(item.doc))).object;
}
