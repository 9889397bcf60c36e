import { buffer } from 'node:stream/consumers';
import { dialectOf } from '../text/csv-dialect.ts';
import { csvRows, type Row } from '../text/csv-rows.ts';
import { textOf } from '../text/decode.ts';
import { badFile } from './faults.ts';
import { isHeader, knownNames } from './header-names.ts';

export interface Sheet {
  /** Those that are not blank. */
  rows: AsyncGenerator<Row>;
  delimiter: string;
}

const HEAD_CHARACTERS = 64 * 1024;

/** Excel saves every row that was ever formatted, up to all that a sheet has. */
const CSV_RULES = { mostRows: 1_048_576, mostUnevenRows: 100_000, isWrittenByHand: true };

const OTHER_FORMATS: [start: string, advice: string][] = [
  ['PK\x03\x04', 'The file is an Excel workbook or a ZIP archive, not CSV. Save the sheet as CSV.'],
  ['\xd0\xcf\x11\xe0', 'The file is an Excel workbook or another Office document, not CSV. Save the sheet as CSV.'],
  ['\x1f\x8b', 'The file is a gzip archive, not CSV. Unpack it first.'],
  ['%PDF-', 'The file is a PDF document, not CSV.'],
  ['<?xml', 'The file is XML, not CSV. A scanner report goes to import-scan.'],
];

export async function sheetOf(bytes: AsyncIterable<Uint8Array>, warn: (sentence: string) => void): Promise<Sheet> {
  const file = await buffer(bytes);
  const signature = file.toString('latin1', 0, 8);
  for (const [start, advice] of OTHER_FORMATS) if (signature.startsWith(start)) throw badFile(advice);

  const text = await textOf(file, warn);
  const dialect = dialectOf(text.slice(0, HEAD_CHARACTERS), likenessOf);
  return { rows: csvRows([text], dialect, CSV_RULES), delimiter: dialect.delimiter };
}

function likenessOf(cells: string[]): number {
  // Asked only down to the header: below it, a NUL may be part of a finding's payload.
  if (cells.some((cell) => cell.includes('\0'))) throw badFile('The file holds binary data, not CSV text.');
  return isHeader(cells) ? Infinity : knownNames(cells);
}
