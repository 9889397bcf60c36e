import * as declared from './kinds.ts';
import type { RawKey } from './table/items.ts';
import type { Kind } from './table/kind.ts';

export const KINDS: Kind[] = Object.values(declared);

/** The name of a counter that hands out ids. */
export type IdKind = NonNullable<(typeof declared)[keyof typeof declared]['ids']>;

export const childrenOf = (parent: Kind): Kind[] => KINDS.filter((kind) => kind.parent === parent);

export const kindOf = (key: RawKey): Kind | undefined => KINDS.find((kind) => kind.partsOf(key));
