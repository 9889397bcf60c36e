export type Stream<T> = Iterable<T> | AsyncIterable<T>;

export function chunksOf<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

export function groupBy<T, Key>(items: T[], keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export function recordOf<Key extends string, Value>(keys: readonly Key[], valueFor: (key: Key) => Value) {
  return Object.fromEntries(keys.map((key) => [key, valueFor(key)])) as Record<Key, Value>;
}

export function pick<Source, Key extends keyof Source>(source: Source, keys: readonly Key[]): Pick<Source, Key> {
  const picked: Partial<Source> = {};
  for (const key of keys) picked[key] = source[key];
  return picked as Pick<Source, Key>;
}

export function omit<Source extends object, Key extends keyof Source>(source: Source, keys: readonly Key[]) {
  const kept = (Object.keys(source) as Key[]).filter((key) => !keys.includes(key));
  return pick(source, kept) as unknown as Omit<Source, Key>;
}

export const isPresent = <T>(value: T | null | undefined): value is T => value !== null && value !== undefined;

export async function collect<T>(items: Stream<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function* filtered<T>(items: Stream<T>, keep: (item: T) => boolean | Promise<boolean>): AsyncIterable<T> {
  for await (const item of items) {
    const verdict = keep(item);
    if (verdict === true || (verdict !== false && (await verdict))) yield item;
  }
}

export async function* mapped<T, Result>(
  items: Stream<T>,
  change: (item: T) => Result | Promise<Result>,
): AsyncIterable<Result> {
  for await (const item of items) yield change(item);
}

export async function* flattened<T>(groups: Stream<T[]>): AsyncIterable<T> {
  for await (const group of groups) yield* group;
}

export async function* inGroups<T>(items: Stream<T>, size: number): AsyncIterable<T[]> {
  let group: T[] = [];
  for await (const item of items) {
    group.push(item);
    if (group.length < size) continue;
    yield group;
    group = [];
  }
  if (group.length > 0) yield group;
}

/** One sorted stream out of two. */
export async function* merged<T>(
  a: AsyncIterable<T>,
  b: AsyncIterable<T>,
  compare: (a: T, b: T) => number,
): AsyncIterable<T> {
  const others = b[Symbol.asyncIterator]();
  let other = await others.next();
  for await (const item of a) {
    for (; !other.done && compare(other.value, item) < 0; other = await others.next()) yield other.value;
    yield item;
  }
  for (; !other.done; other = await others.next()) yield other.value;
}

/** One sorted stream out of many. Their first items are asked for at once. */
export async function* mergedAll<T>(streams: AsyncIterable<T>[], compare: (a: T, b: T) => number): AsyncIterable<T> {
  async function headOf(rest: AsyncIterator<T>) {
    const next = await rest.next();
    return next.done ? [] : [{ item: next.value, rest }];
  }
  const heads = (await Promise.all(streams.map((stream) => headOf(stream[Symbol.asyncIterator]())))).flat();
  const takeFirst = () => heads.sort((a, b) => compare(a.item, b.item)).shift();
  for (let head = takeFirst(); head; head = takeFirst()) {
    yield head.item;
    heads.push(...(await headOf(head.rest)));
  }
}
