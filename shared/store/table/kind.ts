import type { Key, Range, RawKey } from './items.ts';
import { keyLayout, type Place, type PlaceIn } from './key-layout.ts';
import type { Shape } from './shape.ts';

/** The parent of what belongs to no client, and is never erased with one. */
export const FIRM = 'firm';

interface Traits<At extends Place, Parent, Ids> {
  /** What it is erased with. Its place starts with its parent's, unless it has `foundFrom`. */
  parent: Kind<Parent> | typeof FIRM;
  /** For an item that leads to its parent from elsewhere: the places where a parent has one. */
  foundFrom?(parent: Parent): At[];
  /** For a place that another parent may take over: the version that its item has until then. */
  versionWhileOwn?(parent: Parent): number;
  /** The counter that it takes its ids from. */
  ids?: Ids;
  /** A counter, link or claim, which `check` works out again from the other items. */
  derived?: true;
  /** About work under way, or made again by the sweep, so a backup leaves it out. */
  transient?: true;
  /** Lets someone in. It is restored last, and left out by a restore that revokes keys. */
  access?: true;
  /** An instance that has only been set up holds it too, and may still be restored into. */
  firstData?: true;
}

type Starts<At extends Place> = At extends [...infer Start extends Place, unknown] ? At | Starts<Start> : At;

/** One kind of item. Its place is the values that its key is made from. */
export interface Kind<Doc = unknown, At extends Place = Place, Ids = string> extends Traits<At, unknown, Ids> {
  shape: Shape<Doc>;
  isShelved: boolean;
  at(...place: At): Key<Doc>;
  /** All whose place starts so. That must name one partition. */
  under(...start: Starts<At>): Range<Doc> & { prefix: string };
  /** Both ends lie in one partition. */
  between(first: At, last: At): Range<Doc>;
  partsOf(key: RawKey): Partial<Record<string, string>> | undefined;
}

export function kind<Pk extends string, Sk extends string, Doc, Parent, const Ids extends string = never>(
  pk: Pk,
  sk: Sk,
  shape: Shape<Doc>,
  traits: Traits<NoInfer<PlaceIn<`${Pk}${Sk}`>>, Parent, Ids>,
): Kind<Doc, PlaceIn<`${Pk}${Sk}`>, Ids> {
  const { keyAt, rangeUnder, ...layout } = keyLayout(pk, sk);
  return {
    ...traits,
    ...layout,
    shape,
    at: (...place) => ({ ...keyAt(place), shape }),
    under: (...start) => ({ ...rangeUnder(start), shape }),
    between: (first, last) => ({ pk: keyAt(first).pk, from: keyAt(first).sk, to: keyAt(last).sk, shape }),
  };
}
