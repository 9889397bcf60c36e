import { invalid } from '../../../shared/domain/failure.ts';
import { inDigits } from '../../../shared/domain/limits.ts';
import type { Block, Cell, Span } from './blocks.ts';

/** Bytes alone do not bound the work: a megabyte can be 500,000 lines, and a small PNG can unpack a thousandfold. */
const MAX_PIECES = 1_000_000;
const MAX_PNG_PIXELS = 650_000_000;
/** Past it code stays plain, so that colour is never what makes a report too large or too slow. */
const MAX_COLORED_CHARACTERS = 300_000;
const PIECES_IN_A_NUMBERING = 10;
const PIECES_IN_A_FIGURE = 20;
const CHARACTERS_IN_A_PIECE = 80;

export const sumOf = <T>(items: T[], amountOf: (item: T) => number): number =>
  items.reduce((sum, item) => sum + amountOf(item), 0);

export const piecesInSpan = ({ text }: Span): number =>
  text.split(/[\n\t]/).length + text.length / CHARACTERS_IN_A_PIECE;

export const piecesInRow = (cells: Cell[]): number => sumOf(cells, ({ spans }) => 1 + sumOf(spans, piecesInSpan));

/** Its lines, table cells and changes of style: a measure of the work of setting it. */
export function piecesIn(block: Block): number {
  switch (block.kind) {
    case 'quote':
      return 1 + sumOf(block.blocks, piecesIn);
    case 'list': {
      const numbering = block.start === null ? 0 : PIECES_IN_A_NUMBERING;
      return 1 + numbering + block.items.length + sumOf(block.items.flat(), piecesIn);
    }
    case 'table':
      return 1 + sumOf([block.header, ...block.rows], piecesInRow);
    case 'figure':
      return PIECES_IN_A_FIGURE;
    default:
      return 1 + ('spans' in block ? sumOf(block.spans, piecesInSpan) : 0);
  }
}

/** Counts what a report will cost while it is put together, and refuses it as soon as that is too much. */
export class Budget {
  private pieces = 0;
  private pixels = 0;
  private colored = 0;

  spend(blocks: Block[]): Block[] {
    this.pieces += sumOf(blocks, piecesIn);
    if (this.pieces > MAX_PIECES + this.colored) {
      throw tooLarge(`${inDigits(MAX_PIECES)} lines, table cells and changes of style`);
    }
    return blocks;
  }

  spendPixels(pixels: number): void {
    this.pixels += pixels;
    if (this.pixels > MAX_PNG_PIXELS) throw tooLarge(`${inDigits(MAX_PNG_PIXELS)} pixels in PNG evidence`);
  }

  mayColor({ length }: string): boolean {
    if (this.colored + length > MAX_COLORED_CHARACTERS) return false;
    this.colored += length;
    return true;
  }
}

export const tooLarge = (limit: string) =>
  invalid('project', `The report is too large: it must not hold more than ${limit}.`);
