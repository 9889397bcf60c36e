import { pipeline } from 'node:stream';
import { CsvError, type Info, parse } from 'csv-parse';
import { isBlank, quoted } from '../../../shared/csv/text-mark.ts';
import { invalid } from '../../../shared/domain/failure.ts';
import { inDigits } from '../../../shared/domain/limits.ts';
import type { Dialect } from './csv-dialect.ts';

export interface Row {
  /** As a spreadsheet shows it. */
  number: number;
  cells: string[];
}

export interface CsvRules {
  /** Rows of empty cells count, and empty lines do not. */
  mostRows: number;
  /** csv-parse builds an Error for each row that is not as wide as the header, which makes those slow. */
  mostUnevenRows: number;
  /** People leave quotes open. Tools do not, but some write a quote inside a cell without doubling it. */
  isWrittenByHand: boolean;
}

type Text = AsyncIterable<string> | string[];

interface ParsedRow {
  record: string[];
  info: Info;
  raw?: string;
}

const PIECE_BYTES = 16 * 1024;
const MOST_ROW_BYTES = 32_000_000;

/** The rows of CSV text that are not blank. */
export async function* csvRows(text: Text, dialect: Dialect, rules: CsvRules): AsyncGenerator<Row> {
  const parser = parse({
    delimiter: dialect.delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    max_record_size: MOST_ROW_BYTES,
    ltrim: dialect.isSpaced,
    raw: rules.isWrittenByHand,
    info: true,
  });
  // Every error reaches the loop below, through the parser.
  const records: AsyncIterable<ParsedRow> = pipeline(bytesOf(text, dialect), parser, () => {});

  try {
    for await (const { record: cells, info, raw } of records) {
      const number = info.records + info.empty_lines - 1;
      if (info.records - 1 > rules.mostRows) throw tooMany(rules.mostRows, 'rows');
      if (info.invalid_field_length > rules.mostUnevenRows) throw tooMany(rules.mostUnevenRows, 'blank or uneven rows');
      if (raw !== undefined && cells.some((cell) => runsOn(cell, raw))) throw unclosedQuote(number);
      if (!cells.every(isBlank)) yield { number, cells };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === 'CSV_MAX_RECORD_SIZE') throw tooMany(MOST_ROW_BYTES, 'characters in one row');
    throw unclosedQuote(parser.info.records + parser.info.empty_lines);
  }
}

/** In small pieces, so that the parser never runs far ahead of a limit. */
async function* bytesOf(text: Text, { delimiter, header, start }: Dialect): AsyncIterable<Buffer> {
  // A blank row 0 as wide as the header, or a title line would make every row below it uneven.
  yield Buffer.from(`${delimiter.repeat(header.length - 1)}\n`);
  let toSkip = start;
  for await (const piece of text) {
    const bytes = Buffer.from(piece.slice(toSkip));
    toSkip = Math.max(0, toSkip - piece.length);
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
  }
}

/**
 * A cell such as `"Admin" is the password` is kept as it stands. Over several lines, though, the same shape is a quote
 * that was left open and took in the rows down to the next one.
 */
function runsOn(cell: string, raw: string): boolean {
  return cell.startsWith('"') && /[\r\n]/.test(cell) && !raw.includes(quoted(cell));
}

const tooMany = (limit: number, what: string) => invalid('file', `The file has more than ${inDigits(limit)} ${what}.`);

function unclosedQuote(row: number) {
  const advice = 'The file may be cut short. If not, close it, and write each quote inside a quoted cell twice ("").';
  return invalid('file', `A quote that opens in row ${row} never closes at the end of a cell. ${advice}`);
}
