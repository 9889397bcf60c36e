import { inDigits } from '../../../../shared/domain/limits.ts';
import type { ScanFormat } from '../../../../shared/domain/scan-formats.ts';
import { dialectOf } from '../../text/csv-dialect.ts';
import { csvRows } from '../../text/csv-rows.ts';
import type { Results } from '../draft/results.ts';
import type { CsvFormat } from '../format.ts';
import { damaged, unknownFormat } from '../refusals.ts';
import { BOUNDS } from './bounds.ts';
import { Fields, JsonFields } from './fields.ts';

/** Column names match in any case and spacing. */
const simplify = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** A spreadsheet or a data frame may write the id 12000 as 12000.0 or 12,000, which would make it another rule. */
function plainId(cell: string): string {
  if (/^\d{1,3}([,.\s]\d{3})+$/.test(cell)) return cell.replace(/\D/g, '');
  return cell.replace(/^(\d+)[.,]0+$/, '$1');
}

/** An id such as 1.2E+06 may have lost digits. */
const isNumberedId = (id: string) => /\d/.test(id) && !/\dE\+\d/i.test(id);

class Header {
  readonly width: number;
  readonly #names: string[];
  readonly #indexes = new Map<string, number>();

  constructor(cells: string[]) {
    this.#names = cells.map(simplify);
    this.width = this.#names.findLastIndex(Boolean) + 1;
  }

  indexOf(name: string): number {
    const index = this.#indexes.get(name) ?? this.#names.indexOf(simplify(name));
    this.#indexes.set(name, index);
    return index;
  }

  isOf({ columns }: CsvFormat): boolean {
    return columns.every((names) => names.some((name) => this.indexOf(name) !== -1));
  }
}

class Row extends Fields {
  readonly content = '';
  readonly #header: Header;
  readonly #cells: string[];

  constructor(header: Header, cells: string[]) {
    super();
    this.#header = header;
    this.#cells = cells;
  }

  protected childrenNamed(name: string): Fields[] {
    const cell = this.#cells[this.#header.indexOf(name)];
    return cell === undefined ? [] : [new JsonFields(cell)];
  }
}

/** Hands a format the rows below its header. Files that were joined have a header each. */
class RowReader {
  header: Header | undefined;
  /** Whether the last row is the only result that lacks cells, as in a file that was cut off. */
  endsShort = false;
  #shortRows = 0;
  readonly #format: CsvFormat;
  readonly #results: Results;
  readonly #handle: (row: Fields) => void;
  readonly #idColumns: string[];

  constructor(format: CsvFormat, results: Results) {
    this.#format = format;
    this.#results = results;
    this.#handle = format.start(results);
    this.#idColumns = format.columns[0].map(simplify);
  }

  read(cells: string[]): void {
    const filled = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (this.#takeAsHeader(cells) || !this.header) return;
    if (filled > this.header.width) {
      this.#results.reject(`The row has ${filled} cells, but the header has ${this.header.width}.`);
      return;
    }

    const row = new Row(this.header, this.#withWholeIds(cells, this.header));
    const id = row.text(...this.#format.columns[0]);
    // Where ids are numbers, this is a row that someone added, such as a total.
    if (id !== '' && !this.#format.hasNamedRules && !isNumberedId(id)) {
      this.#results.reject("The row's rule id is not a number.");
      return;
    }
    const isShort = cells.length < this.header.width && id !== '';
    if (isShort) this.#shortRows += 1;
    this.endsShort = isShort && this.#shortRows === 1;
    this.#handle(row);
  }

  #withWholeIds(cells: string[], header: Header): string[] {
    const indexes = this.#format.columns[0].map((name) => header.indexOf(name));
    return cells.map((cell, index) => (indexes.includes(index) ? plainId(cell) : cell));
  }

  #takeAsHeader(cells: string[]): boolean {
    if (!cells.some((cell) => cell.length < 20 && this.#idColumns.includes(simplify(cell)))) return false;
    const header = new Header(cells);
    if (!header.isOf(this.#format)) return false;
    this.header = header;
    return true;
  }
}

const CSV_RULES = { mostRows: BOUNDS.csvRows, mostUnevenRows: BOUNDS.csvRows, isWrittenByHand: false };

function formatOfHeader(cells: string[], formats: CsvFormat[]): CsvFormat | undefined {
  const header = new Header(cells);
  return formats.find((format) => header.isOf(format));
}

export async function readCsv(
  head: string,
  text: AsyncIterable<string>,
  formats: CsvFormat[],
  results: Results,
): Promise<ScanFormat> {
  const dialect = dialectOf(head, (cells) => (formatOfHeader(cells, formats) ? Infinity : 0));
  const format = formatOfHeader(dialect.header, formats);
  if (!format) throw unknownFormat();

  const reader = new RowReader(format, results);
  let endsWithLineBreak = false;
  async function* watched() {
    for await (const chunk of text) {
      if (chunk !== '') endsWithLineBreak = chunk.endsWith('\n') || chunk.endsWith('\r');
      yield chunk;
    }
  }

  for await (const { number, cells } of csvRows(watched(), dialect, CSV_RULES)) {
    results.row = number;
    reader.read(cells);
  }
  if (!reader.header) throw unknownFormat();
  if (reader.endsShort && !endsWithLineBreak)
    throw damaged(`it ends in the middle of row ${inDigits(results.row ?? 0)}`);
  return format.name;
}
