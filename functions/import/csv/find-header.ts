import type { Row } from '../text/csv-rows.ts';
import { likenessOf } from './header-names.ts';

const MOST_TITLE_LINES = 1000;

/** Without a header, the row most like one: the layout then says what it lacks. */
export function headerAmong(rows: Row[]): Row | undefined {
  const likenesses = rows.slice(0, MOST_TITLE_LINES).map(({ cells }) => likenessOf(cells));
  return rows[likenesses.indexOf(Math.max(...likenesses))];
}

export async function splitAtHeader(rows: AsyncGenerator<Row>): Promise<{ header?: Row; body: AsyncIterable<Row> }> {
  const top: Row[] = [];
  while (top.length < MOST_TITLE_LINES) {
    const next = await rows.next();
    if (next.done) break;
    top.push(next.value);
    if (likenessOf(next.value.cells) === Infinity) break;
  }

  const header = headerAmong(top);
  async function* body() {
    yield* top.filter(({ number }) => number > (header?.number ?? 0));
    yield* rows;
  }
  return { header, body: body() };
}
