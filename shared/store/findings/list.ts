import { pMapIterable } from 'p-map';
import { chunksOf, flattened, isPresent, merged } from '../../domain/collections.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import type { Project } from '../../domain/project.ts';
import { type FindingHead, isShown, type Orders, orderGroupOf } from '../documents.ts';
import { FINDING, IMPORT_MARKERS, LAST_NUMBERS, ORDERS } from '../kinds.ts';
import type { Range } from '../table/items.ts';
import { SHELF_SIZE, shelvesUpTo } from '../table/key-layout.ts';
import { pages, type QueryOptions, query, readMany, snapshot } from '../table/read.ts';
import { inPlace } from './find.ts';

// These lists hold deleted findings too. `wanted` is about how many will be taken, if not all.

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

/** Some more than are wanted, since some will be deleted or filtered out. */
const pageSizeFor = (wanted: number | undefined) => wanted && Math.min(2 * wanted + 20, SHELF_SIZE + 1);

export async function* newestFirst(project: Project, wanted?: number): AsyncIterable<FindingSummary> {
  const layout = await loadLayout(project);
  yield* flattened(byNumber(layout, () => true, { descending: true, pageSize: pageSizeFor(wanted) }));
}

/** Findings that were never moved lie in order already, so merging in those that were takes no sorting or memory. */
export async function* inOrder(project: Project, wanted?: number): AsyncIterable<FindingSummary> {
  const layout = await loadLayout(project);
  const unmoved = byNumber(layout, (number) => !(number in layout.moved), { pageSize: pageSizeFor(wanted) });
  yield* merged(
    flattened(unmoved),
    flattened(movedByOrder(layout, wanted)),
    (a, b) => a.order - b.order || a.id - b.id,
  );
}
