import type { Names } from '../../../shared/csv/name-list.ts';
import { inDigits, LIMITS } from '../../../shared/domain/limits.ts';
import type { Row } from '../text/csv-rows.ts';
import { type CellReaders, cellReaders } from './cells.ts';
import { badFile } from './faults.ts';
import { isHeader, knownNames } from './header-names.ts';
import { type Layout, layoutOf } from './layout.ts';
import { outcomeOf, type RowKind } from './row-outcome.ts';
import { sheetOf } from './sheet.ts';
import { swallowedRowsTest } from './swallowed-rows.ts';
import { type Remarks, warningsOf } from './warnings.ts';

export interface CsvRows<Content> {
  rows: { row: number; content: Content }[];
  errors: { row: number; error: string }[];
  warnings: string[];
}

const MOST_TITLE_LINES = 1000;

/** Headers are repeated in every row's `extra_fields`, so a small file can stand for a great deal. */
const MOST_REPEATED_CHARACTERS = 50_000_000;

export async function readRows<Content>(
  bytes: AsyncIterable<Uint8Array>,
  names: Names,
  kind: RowKind<Content>,
): Promise<CsvRows<Content>> {
  const remarks: Remarks = { notes: new Set(), extraHeaders: new Set(), repeatedHeaders: [], swallowing: [] };
  const { rows: sheet, delimiter } = await sheetOf(bytes, (sentence) => remarks.notes.add(sentence));
  try {
    const header = await findHeader(sheet);
    const layout = layoutOf(header.cells, kind.columns);
    const { rows, errors } = await readBody(sheet, {
      header,
      delimiter,
      layout,
      kind,
      remarks,
      readers: cellReaders(names),
    });
    return { rows, errors, warnings: warningsOf(layout, remarks) };
  } finally {
    await sheet.return(undefined);
  }
}

/** Without a header, the row most like one: the layout then says what it lacks. */
async function findHeader(sheet: AsyncIterator<Row>): Promise<Row> {
  let likeliest: { row: Row; known: number } | undefined;
  for (let count = 0; count < MOST_TITLE_LINES; count++) {
    const next = await sheet.next();
    if (next.done) break;
    if (isHeader(next.value.cells)) return next.value;
    const known = knownNames(next.value.cells);
    if (likeliest === undefined || known > likeliest.known) likeliest = { row: next.value, known };
  }
  if (likeliest === undefined) throw badFile('The file is empty: it has no header.');
  return likeliest.row;
}

interface Reading<Content> {
  header: Row;
  delimiter: string;
  layout: Layout;
  kind: RowKind<Content>;
  readers: CellReaders;
  remarks: Remarks;
}

async function readBody<Content>(sheet: AsyncIterable<Row>, reading: Reading<Content>) {
  const { header, layout, remarks } = reading;
  const rows: CsvRows<Content>['rows'] = [];
  const errors: CsvRows<Content>['errors'] = [];
  const mayHaveSwallowedRows = swallowedRowsTest(layout, reading.delimiter);
  let repeatedCharacters = 0;

  for await (const row of sheet) {
    if (layout.slots.every((_, index) => row.cells[index]?.trim() === header.cells[index]?.trim())) {
      remarks.repeatedHeaders.push(row.number);
      continue;
    }
    if (rows.length + errors.length === LIMITS.csvRows) {
      throw badFile(`The file has more than ${inDigits(LIMITS.csvRows)} rows. Split it.`);
    }
    if (row.cells.some(mayHaveSwallowedRows)) remarks.swallowing.push(row.number);

    const outcome = await outcomeOf(row.cells, reading);
    if ('error' in outcome) {
      errors.push({ row: row.number, error: outcome.error });
      continue;
    }
    rows.push({ row: row.number, content: outcome.content });
    for (const name of outcome.extraHeaders) {
      remarks.extraHeaders.add(name);
      repeatedCharacters += name.length;
    }
    if (repeatedCharacters > MOST_REPEATED_CHARACTERS) {
      const limit = inDigits(MOST_REPEATED_CHARACTERS);
      throw badFile(
        `The headers of unknown columns would fill over ${limit} characters of extra_fields. Split the file.`,
      );
    }
  }
  return { rows, errors };
}
