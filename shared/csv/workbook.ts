import writeWorkbook, { type Cell } from 'write-excel-file/node';
import { Failure } from '../domain/failure.ts';
import { inDigits } from '../domain/limits.ts';
import type { Table, Value } from './export.ts';

/** Excel's own limit. */
const CELL_CHARACTERS = 32_767;
const CUT_NOTE = `\n[Cut: a cell holds ${inDigits(CELL_CHARACTERS)} characters. The CSV and JSON exports have the whole text.]`;

/** A workbook is made in memory, where it takes many times this. */
const MOST_CHARACTERS = 50_000_000;

/** What XML cannot hold or would change, and an underscore that would be read as the start of an escape. */
const NEEDS_ESCAPE = /(?![\t\n])[\p{Cc}\uFDD0-\uFDEF\uFFFD-\uFFFF]|_(?=x[\da-f]{4})/giu;

const WIDTHS = { narrowest: 12, widest: 60 };

const escaped = (character: string) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

function cut(text: string): string {
  if (text.length <= CELL_CHARACTERS) return text;
  return text.slice(0, CELL_CHARACTERS - CUT_NOTE.length).replace(/\p{Surrogate}$/u, '') + CUT_NOTE;
}

function cellOf(value: Value): Cell {
  if (typeof value !== 'string') return value;
  if (value === '') return null;
  // The library indexes texts in a plain object, where `constructor` is always found.
  const stored = value in {} ? value.replace(/./, escaped) : value.replace(NEEDS_ESCAPE, escaped);
  // With this format a cell stays text when it is edited. Older versions of Excel show a longer one as `####`.
  return { type: String, value: stored, format: value.length <= 255 ? '@' : undefined };
}

/** One sheet, in which no text is a formula, a number or a date. */
export async function workbookOf({ header, rows }: Table, sheet: string): Promise<Buffer> {
  const cells: Cell[][] = [header.map((value) => ({ value, fontWeight: 'bold' }))];
  const lengths = header.map((name) => Math.max(name.length + 2, WIDTHS.narrowest));
  let characters = 0;
  for await (const row of rows) {
    const values = row.map((value) => (typeof value === 'string' ? cut(value) : value));
    for (const [index, value] of values.entries()) {
      const { length } = String(value ?? '');
      lengths[index] = Math.max(lengths[index] ?? 0, length);
      characters += length;
    }
    if (characters > MOST_CHARACTERS) {
      const limit = `A workbook holds at most ${inDigits(MOST_CHARACTERS)} characters.`;
      throw new Failure('too-large', `${limit} Please use a filter, or export CSV.`);
    }
    cells.push(values.map(cellOf));
  }
  const columns = lengths.map((length) => ({ width: Math.min(length, WIDTHS.widest) }));
  return writeWorkbook(cells, { sheet, columns, stickyRowsCount: 1 }).toBuffer();
}
