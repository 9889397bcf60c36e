import type { Stream } from './collections.ts';

export interface PageQuery {
  page?: number;
  per_page?: number;
}

export interface Page {
  number: number;
  size: number;
  /** The positions of its first item and of the one after its last. */
  start: number;
  end: number;
}

const DEFAULT_SIZE = 15;

export function pageOrFirst({ page = 1, per_page = DEFAULT_SIZE }: PageQuery): Page {
  return { number: page, size: per_page, start: (page - 1) * per_page, end: page * per_page };
}

/** Nothing when the whole list is wanted. */
export function pageOf(query: PageQuery): Page | undefined {
  return query.page === undefined && query.per_page === undefined ? undefined : pageOrFirst(query);
}

export function totalsOf(total: number, page: Page | undefined) {
  if (!page) return { total };
  const last_page = Math.max(1, Math.ceil(total / page.size));
  return { total, meta: { current_page: page.number, per_page: page.size, total, last_page } };
}

export type Totals = ReturnType<typeof totalsOf>;

export function paginate<T>(items: T[], page: Page | undefined) {
  return { data: page ? items.slice(page.start, page.end) : items, ...totalsOf(items.length, page) };
}

/** Reads no further than the page. */
export async function takePage<T>(items: Stream<T>, { start, end }: Pick<Page, 'start' | 'end'>): Promise<T[]> {
  const taken: T[] = [];
  if (start >= end) return taken;
  let position = 0;
  for await (const item of items) {
    if (position >= start) taken.push(item);
    position += 1;
    if (position === end) break;
  }
  return taken;
}

/** Keeps one page, and reads on to count the rest. */
export async function paginateStream<T>(items: Stream<T>, page: Page) {
  const data: T[] = [];
  let total = 0;
  for await (const item of items) {
    if (total >= page.start && total < page.end) data.push(item);
    total += 1;
  }
  return { data, ...totalsOf(total, page) };
}
