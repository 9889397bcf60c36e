import { pMapIterable } from 'p-map';
import { filtered, flattened, type Stream } from '../../domain/collections.ts';
import { type Page, paginateStream, type Totals } from '../../domain/paging.ts';
import { decode, type Item, type Range } from './items.ts';
import { itemPages, type QueryOptions } from './read.ts';

/** A page or a whole list, whose documents are opened as they are read. A whole list has no totals. */
export type Listed<Doc> = { data: Stream<Doc> } & Partial<Totals>;

interface Options extends QueryOptions {
  /** Judges an item by its marks. */
  keep?(item: Item): boolean | Promise<boolean>;
}

const AT_ONCE = { concurrency: 8 };

/** Items on other pages are counted, and never opened. */
export async function queryPage<Doc>(range: Range<Doc>, page: Page | undefined, options: Options = {}) {
  const items = filtered(flattened(itemPages(range, options)), options.keep ?? (() => true));
  const { data, ...totals }: Listed<Item> = page ? await paginateStream(items, page) : { data: items };
  return { data: pMapIterable(data, (item) => decode(range, item), AT_ONCE), ...totals };
}
