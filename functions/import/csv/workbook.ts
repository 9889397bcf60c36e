import readWorkbook from 'read-excel-file/node';
import { isBlank } from '../../../shared/csv/text-mark.ts';
import { inDigits } from '../../../shared/domain/limits.ts';
import { type Files, unpackZip, zip } from '../../../shared/files/zip.ts';
import type { Row } from '../text/csv-rows.ts';
import { badFile, excerpt, someOf } from './faults.ts';
import { headerAmong } from './find-header.ts';
import { likenessOf } from './header-names.ts';
import { hasRequiredColumns } from './layout.ts';
import type { Sheet, Warn } from './sheet.ts';

const A_WORKBOOK = 'an Excel workbook (.xlsx)';
const MOST_UNPACKED_BYTES = 200_000_000;

/** The library makes room for every cell up to the last filled row and column. */
const MOST_CELLS = 30_000_000;
const MOST_ROWS = 2_100_000;

/** The first sheet that has the required columns, or else the one that comes nearest. */
export async function sheetOfWorkbook(file: Buffer, warn: Warn): Promise<Sheet> {
  const all = await readWorkbook(await checked(file, warn), { trim: false }).catch(() => {
    throw badFile(`The file is not ${A_WORKBOOK}, or it is damaged.`);
  });
  const sheets = all.map(({ sheet, data }) => {
    const rows = rowsOf(data);
    return { name: `"${excerpt(sheet)}"`, rows, header: headerAmong(rows)?.cells ?? [] };
  });

  const [first, ...others] = sheets.filter(({ header }) => hasRequiredColumns(header));
  if (first && others.length > 0) {
    const unread = someOf(others.map(({ name }) => name));
    warn(`Only the sheet ${first.name} was read. Import these separately, if they hold more: ${unread}.`);
  }
  const [nearest] = sheets.toSorted(
    (a, b) => likenessOf(b.header) - likenessOf(a.header) || b.rows.length - a.rows.length,
  );
  return { rows: withinLimit((first ?? nearest)?.rows ?? []) };
}

/** The library sets no limits. It is given a new archive, which holds nothing but what was measured. */
async function checked(file: Buffer, warn: Warn): Promise<Buffer> {
  const parts = await unpackZip(file, A_WORKBOOK, MOST_UNPACKED_BYTES);
  const xmlParts: Files = new Map([...parts].filter(([path]) => /\.(xml|rels)$/.test(path)));
  let [rows, cells] = [0, 0];
  for (const [path, bytes] of xmlParts) {
    const xml = bytes.toString('latin1');
    if (!xml.includes('sheetData')) continue;
    const extent = extentOf(xml);
    rows += extent.rows;
    cells += extent.cells;
    if (path.includes('worksheets/') && xml.includes(' t="e"')) {
      warn('Cells that show an error, such as #N/A, were read as blank.');
    }
  }
  if (rows > MOST_ROWS || cells > MOST_CELLS) {
    const limits = `${inDigits(MOST_ROWS)} rows or ${inDigits(MOST_CELLS)} cells`;
    throw badFile(`The workbook spans more than ${limits}. Delete what lies far below or beside the table.`);
  }
  return zip(xmlParts);
}

/** A cell that is formatted but empty closes its own tag. */
function extentOf(xml: string) {
  let [rows, filledRows, columns] = [0, 0, 0];
  for (const [, letters = '', digits, isEmpty] of xml.matchAll(/\sr=["']([A-Z]*)(\d+)["'][^<>/]{0,500}(\/)?/g)) {
    rows = Math.max(rows, Number(digits));
    if (isEmpty || letters === '') continue;
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    filledRows = Math.max(filledRows, Number(digits));
    columns = Math.max(columns, column);
  }
  return { rows, cells: filledRows * columns };
}

function rowsOf(data: unknown[][]): Row[] {
  return data.flatMap((values, index) => {
    const cells = values.map(cellText);
    return cells.every(isBlank) ? [] : [{ number: index + 1, cells }];
  });
}

function cellText(value: unknown): string {
  if (value instanceof Date) return (value.toJSON() ?? '').replace(/(T00:00:00)?\.\d+Z$/, '');
  // As Excel shows it: a sum may be stored as 7.499999999999999.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  return String(value ?? '');
}

/** Any number of cells may share one long text, so the size of the file does not bound the sum. */
async function* withinLimit(rows: Row[]): AsyncGenerator<Row> {
  let characters = 0;
  for (const { cells } of rows) for (const cell of cells) characters += cell.length;
  if (characters > MOST_UNPACKED_BYTES) {
    throw badFile(`The sheet holds more than ${inDigits(MOST_UNPACKED_BYTES)} characters. Split it.`);
  }
  yield* rows;
}
