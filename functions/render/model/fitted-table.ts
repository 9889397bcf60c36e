import { type Alignment, type Cell, type Table, textOf } from './blocks.ts';

// In characters.
const LONGEST_WHOLE_WORD = 14;
const LONGEST_LINE = 60;
const SLACK = 1;

// In points. A character is taken to be bold and wide, since a house template brings its own font.
const CHARACTER_WIDTH = 5.8;
const PADDING = 16;

/** A table whose columns are wide enough for a word, and share the rest by the length of their text. */
export function fittedTable(header: Cell[], rows: Cell[][], alignments: Alignment[] = []): Table {
  const columns = header.map((first, column) => {
    const { word, text } = longestIn([first, ...rows.flatMap((row) => row[column] ?? [])]);
    const whole = Math.min(word, LONGEST_WHOLE_WORD);
    return {
      least: PADDING + whole * CHARACTER_WIDTH,
      weight: text - whole + SLACK,
      align: alignments[column] ?? 'left',
    };
  });
  return { kind: 'table', columns, header, rows };
}

function longestIn(cells: Cell[]): { word: number; text: number } {
  let word = 0;
  let text = 0;
  for (const { spans } of cells) {
    const start = textOf(spans).slice(0, LONGEST_LINE);
    text = Math.max(text, start.length);
    word = Math.max(word, ...start.split(/\s/).map(({ length }) => length));
  }
  return { word, text };
}

/** A table whose columns are equally wide and centred. */
export function evenTable(header: Cell[], rows: Cell[][]): Table {
  const columns = header.map(() => ({ least: 0, weight: 1, align: 'center' as const }));
  return { kind: 'table', columns, header, rows };
}

export function columnWidths({ columns }: Table, width: number): number[] {
  const needed = columns.reduce((sum, { least }) => sum + least, 0);
  const weights = columns.reduce((sum, { weight }) => sum + weight, 0);
  if (needed > width) return columns.map(({ least }) => (least * width) / needed);
  return columns.map(({ least, weight }) => least + ((width - needed) * weight) / weights);
}
