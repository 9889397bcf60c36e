import { dialectOf } from '../text/csv-dialect.ts';
import { csvRows, type Row } from '../text/csv-rows.ts';
import { textOf } from '../text/decode.ts';
import { badFile } from './faults.ts';
import { HEADER, likenessOf } from './header-names.ts';

export interface Sheet {
  /** Those that are not blank. */
  rows: AsyncGenerator<Row>;
  /** Only CSV has one. */
  delimiter?: string;
}

export type Warn = (sentence: string) => void;

const HEAD_CHARACTERS = 64 * 1024;

/** Excel saves every row that was ever formatted, up to all that a sheet has. */
const CSV_RULES = { mostRows: 1_048_576, mostUnevenRows: 100_000, isWrittenByHand: true };

const OTHER_FORMATS: [start: string, advice: string][] = [
  ['\xd0\xcf\x11\xe0', 'The file is an old Excel workbook, or has a password. Save it as .xlsx with no password.'],
  ['\x1f\x8b', 'The file is a gzip archive, not CSV. Unpack it first.'],
  ['%PDF-', 'The file is a PDF document, not CSV.'],
  ['<?xml', 'The file is XML, not CSV. A scanner report goes to import-scan.'],
];

export async function sheetOf(file: Buffer, warn: Warn): Promise<Sheet> {
  const signature = file.toString('latin1', 0, 8);
  if (signature.startsWith('PK\x03\x04')) return (await import('./workbook.ts')).sheetOfWorkbook(file, warn);
  for (const [start, advice] of OTHER_FORMATS) if (signature.startsWith(start)) throw badFile(advice);

  const text = await textOf(file, warn);
  const head = text.slice(0, HEAD_CHARACTERS);
  const dialect = dialectOf(head, likenessOf);
  const { delimiter, header } = dialect;
  // Below the header, a NUL may be part of a finding's payload.
  const top = likenessOf(header) < HEADER ? head : head.slice(0, head.indexOf(header.join(delimiter)));
  if ([top, ...header].some((part) => part.includes('\0'))) throw badFile('The file holds binary data, not CSV text.');
  return { rows: csvRows([text], dialect, CSV_RULES), delimiter };
}
