import { pMapIterable } from 'p-map';
import { chunksOf, collect, flattened, isPresent, merged } from '../../domain/collections.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import { SHELF_SIZE, shelfOf } from '../../domain/locator.ts';
import { type Page, takePage } from '../../domain/paging.ts';
import type { Project } from '../../domain/project.ts';
import { type FindingHead, isShown, type Orders, orderGroupOf } from '../documents.ts';
import { FINDING, IMPORT_MARKERS, LAST_NUMBERS, ORDERS } from '../kinds.ts';
import type { Range } from '../table/items.ts';
import { shelvesUpTo } from '../table/key-layout.ts';
import { pages, type QueryOptions, query, readMany, snapshot } from '../table/read.ts';
import { inPlace } from './find.ts';

/** As staff have arranged them, or newest first. */
export type Order = 'arranged' | 'newest';

const READ_AHEAD = { concurrency: 4 };

/** Read before any shelf, so that an import shows whole or not at all. */
async function loadLayout(project: Project) {
  const { uuid } = project;
  const { pk, sk: from } = IMPORT_MARKERS.at(uuid);
  const { get } = await snapshot({ pk, from, to: `${ORDERS.under(uuid).prefix}~` });
  const last = get(LAST_NUMBERS.at(uuid))?.number ?? 0;
  const groups = Array.from({ length: orderGroupOf(last) + 1 }, (_, group) => get(ORDERS.at(uuid, group))?.moved);
  const moved: Orders['moved'] = Object.assign({}, ...groups);
  return { uuid, last, moved, markers: get(IMPORT_MARKERS.at(uuid)) };
}

type Layout = Awaited<ReturnType<typeof loadLayout>>;

/** The stretch of each shelf that holds the numbers to be read. */
function shelvesOf({ uuid, last }: Layout, isNeeded: (number: number) => boolean): Range<FindingHead>[] {
  return shelvesUpTo(last)
    .map(([first]) => {
      const numbers = Array.from({ length: SHELF_SIZE }, (_, index) => first + index);
      const needed = numbers.filter((number) => number <= last && isNeeded(number));
      const [from, to] = [needed.at(0), needed.at(-1)];
      return from && to ? FINDING.between([uuid, from], [uuid, to]) : undefined;
    })
    .filter(isPresent);
}

async function* readShelves(shelves: Range<FindingHead>[], options: QueryOptions): AsyncIterable<FindingHead[]> {
  if (options.pageSize === undefined) {
    yield* pMapIterable(shelves, (shelf) => query(shelf, options), READ_AHEAD);
  } else {
    for (const shelf of shelves) yield* pages(shelf, options);
  }
}

async function* byNumber(layout: Layout, isNeeded: (number: number) => boolean, options: QueryOptions) {
  const shelves = shelvesOf(layout, isNeeded);
  for await (const page of readShelves(options.descending ? shelves.reverse() : shelves, options)) {
    const shown = page.filter((head) => isNeeded(head.number) && isShown(head, layout.markers));
    yield shown.map((head) => inPlace(head, layout.moved));
  }
}

async function* movedByOrder({ uuid, moved }: Layout, wanted: number | undefined) {
  const numbers = Object.entries(moved)
    .sort(([, [orderA, idA]], [, [orderB, idB]]) => orderA - orderB || idA - idB)
    .map(([number]) => Number(number));
  const batches = chunksOf(numbers, 100);
  const readBatch = async (batch: number[]) => {
    const heads = await readMany(batch.map((number) => FINDING.at(uuid, number)));
    return heads.filter(isPresent).map((head) => inPlace(head, moved));
  };
  if (wanted === undefined) yield* pMapIterable(batches, readBatch, READ_AHEAD);
  else for (const batch of batches) yield await readBatch(batch);
}

/** `wanted` is how many will be taken, if not all. Some more are read, since some will be deleted or filtered out. */
const pageSizeFor = (wanted: number | undefined) => wanted && Math.min(2 * wanted + 20, SHELF_SIZE + 1);

/** Findings that were never moved lie in order already, so merging in those that were takes no sorting or memory. */
function read(layout: Layout, order: Order, wanted: number | undefined, passed = new Set<number>()) {
  const moved = order === 'newest' ? {} : layout.moved;
  const isNeeded = (number: number) => !(number in moved) && !passed.has(shelfOf(number));
  const unmoved = flattened(
    byNumber(layout, isNeeded, { descending: order === 'newest', pageSize: pageSizeFor(wanted) }),
  );
  if (Object.keys(moved).length === 0) return unmoved;
  return merged(unmoved, flattened(movedByOrder(layout, wanted)), (a, b) => a.order - b.order || a.id - b.id);
}

/** A project's findings, the deleted ones too. */
export async function* listOf(project: Project, order: Order): AsyncIterable<FindingSummary> {
  yield* read(await loadLayout(project), order, undefined);
}

export interface Stretch extends Pick<Page, 'start' | 'end'> {
  /** Leaves the findings that the positions count. */
  keep(findings: AsyncIterable<FindingSummary>): AsyncIterable<FindingSummary>;
  /** How many of them lie on a shelf. With it, the shelves before the stretch are not read. */
  countOn?(shelf: number): number;
}

/** The shelves that lie wholly before a stretch, and how many positions they take. */
async function shelvesBefore(layout: Layout, order: Order, { start, keep, countOn }: Stretch) {
  const moved = order === 'newest' ? [] : Object.keys(layout.moved).map(Number);
  const shelves = countOn ? shelvesUpTo(layout.last).map(([first]) => shelfOf(first)) : [];
  const passed = new Set<number>();
  let positions = 0;
  for (const shelf of order === 'newest' ? shelves.reverse() : shelves) {
    const count = countOn?.(shelf) ?? 0;
    // Every moved finding may come before them too.
    if (positions + count + moved.length > start) break;
    passed.add(shelf);
    positions += count;
  }
  // A moved finding is counted on its shelf, but is still read where it now stands.
  const away = moved.filter((number) => passed.has(shelfOf(number))).map((number) => FINDING.at(layout.uuid, number));
  const heads = await collect(keep(flattened([(await readMany(away)).filter(isPresent)])));
  return { passed, positions: positions - heads.length };
}

export async function stretchOf(project: Project, order: Order, stretch: Stretch): Promise<FindingSummary[]> {
  const layout = await loadLayout(project);
  const { passed, positions } = await shelvesBefore(layout, order, stretch);
  const [start, end] = [stretch.start - positions, stretch.end - positions];
  return takePage(stretch.keep(read(layout, order, end, passed)), { start, end });
}
