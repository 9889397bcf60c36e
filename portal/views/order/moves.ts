interface Ordered {
  uuid: string;
  order: number;
}

export function moved<Item>(items: Item[], item: Item, to: number): Item[] {
  return items.filter((other) => other !== item).toSpliced(to, 0, item);
}

/** The findings in the order of these uuids, followed by those that are not among them. */
export function arranged<Item extends Ordered>(findings: Item[], uuids: string[]): Item[] {
  const places = new Map(uuids.map((uuid, place) => [uuid, place]));
  const placeOf = ({ uuid }: Item) => places.get(uuid) ?? uuids.length;
  return findings.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** The orders to store, without those that are right already. */
export function movesTo(uuids: string[], stored: Ordered[]): Ordered[] {
  return arranged(stored, uuids).flatMap(({ uuid, order }, place) =>
    order === place + 1 ? [] : [{ uuid, order: place + 1 }],
  );
}
