import { Readable } from 'node:stream';
import type { Names } from '../../../shared/csv/name-list.ts';
import { Failure } from '../../../shared/domain/failure.ts';
import { inDigits, LIMITS } from '../../../shared/domain/limits.ts';
import type { Row } from '../text/csv-rows.ts';
import { cellTextOf } from './cell-text.ts';
import { cellReaders } from './cells.ts';
import { badFile } from './faults.ts';
import { splitAtHeader } from './find-header.ts';
import { likenessOf } from './header-names.ts';
import { layoutOf } from './layout.ts';
import { outcomeOf, type RowKind, type RowReading } from './row-outcome.ts';
import { sheetOf } from './sheet.ts';
import { SWALLOWED_ROWS, swallowedRowsTest } from './swallowed-rows.ts';
import { Remarks } from './warnings.ts';

export interface CsvRows<Content> {
  rows: { row: number; content: Content }[];
  errors: { row: number; error: string }[];
  warnings: string[];
}

export interface ReadOptions {
  names: Names;
  /** The text is to show as it was typed, and not as Markdown. */
  isPlainText: boolean;
}

/** Headers are repeated in every row's `extra_fields`, so a small file can stand for a great deal. */
const MOST_REPEATED_CHARACTERS = 50_000_000;

/** The rows of a CSV file or a workbook. */
export async function readRows<Content>(file: Buffer, options: ReadOptions, kind: RowKind<Content>) {
  const read = await readSheet(file, options, kind).catch(async (error: unknown) => {
    const scanner = error instanceof Failure && (await scannerOf(file));
    throw scanner ? badFile(sendAsScan(scanner)) : error;
  });
  const { result, hasUnknownColumns, needsEverydayHeaders } = read;
  const scanner = hasUnknownColumns && (await scannerOf(file));
  if (!scanner) return result;
  if (needsEverydayHeaders || result.rows.length === 0) throw badFile(sendAsScan(scanner));
  return { ...result, warnings: [sendAsScan(scanner), ...result.warnings] };
}

const sendAsScan = (format: string) =>
  `The file is a scanner's report (${format}). Send it to a project's findings/import-scan, which makes one finding of each rule.`;

async function scannerOf(file: Buffer): Promise<string | undefined> {
  const { readScan } = await import('../scanners/read-scan.ts');
  try {
    const { format, rules, errors } = await readScan(Readable.from([file]));
    // A person's sheet may share a scanner's headers, but not its rule ids.
    return rules.length > 0 || errors.length === 0 ? format : undefined;
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

async function readSheet<Content>(file: Buffer, { names, isPlainText }: ReadOptions, kind: RowKind<Content>) {
  const remarks = new Remarks();
  const { rows, delimiter } = await sheetOf(file, (sentence) => remarks.note(sentence));
  try {
    const { header, body } = await splitAtHeader(rows);
    if (header === undefined) throw badFile('The file is empty: it has no header.');
    const layout = layoutOf(header.cells, kind.columns, delimiter !== undefined);
    const reading = { layout, kind, readers: cellReaders(names), textOf: await cellTextOf(layout, isPlainText) };
    const outcomes = await readBody(body, { ...reading, header, delimiter, remarks });
    return {
      result: { ...outcomes, warnings: remarks.warningsFor(layout) } satisfies CsvRows<Content>,
      hasUnknownColumns: layout.slots.some(({ target }) => target === 'extra'),
      needsEverydayHeaders: likenessOf(header.cells) !== Infinity,
    };
  } finally {
    await rows.return(undefined);
  }
}

interface Reading<Content> extends RowReading<Content> {
  header: Row;
  delimiter: string | undefined;
  remarks: Remarks;
}

async function readBody<Content>(body: AsyncIterable<Row>, reading: Reading<Content>) {
  const { header, layout, remarks } = reading;
  const rows: CsvRows<Content>['rows'] = [];
  const errors: CsvRows<Content>['errors'] = [];
  const mayHaveSwallowedRows = swallowedRowsTest(layout, reading.delimiter);
  let repeatedCharacters = 0;

  for await (const { number, cells } of body) {
    if (layout.slots.every((_, index) => cells[index]?.trim() === header.cells[index]?.trim())) {
      remarks.noteRow('Rows that repeat the header were skipped', number);
      continue;
    }
    if (rows.length + errors.length === LIMITS.csvRows) {
      throw badFile(`The file has more than ${inDigits(LIMITS.csvRows)} rows. Split it.`);
    }
    if (cells.some(mayHaveSwallowedRows)) remarks.noteRow(SWALLOWED_ROWS, number);

    const outcome = await outcomeOf(cells, reading);
    if ('error' in outcome) {
      errors.push({ row: number, error: outcome.error });
      continue;
    }
    rows.push({ row: number, content: outcome.content });
    for (const [index, { warning }] of layout.slots.entries()) {
      if (warning?.when.test(cells[index] ?? '')) remarks.noteRow(warning.sentence, number);
    }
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
