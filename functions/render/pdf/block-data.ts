import {
  type Block,
  type Cell,
  type Figure,
  isShortRow,
  isShortTable,
  type List,
  type Table,
  textOf,
} from '../model/blocks.ts';
import { columnWidths } from '../model/fitted-table.ts';
import { fitPicture, type Picture, type Size } from '../pictures/picture.ts';
import { figureRoom, HEADINGS, listIndent, PADDING, QUOTE_INDENT, SIZES } from '../theme.ts';
import { isRightToLeft, runsOf } from './runs.ts';

const LINES_KEPT_TOGETHER = 8;
const ITEMS_KEPT_TOGETHER = 3;
/** A paragraph that is kept with what follows moves whole, so a long one would leave a gap. */
const CHARACTERS_KEPT_WITH_NEXT = 600;

/** Where blocks are set. */
export interface Column extends Size {
  /** Hands the picture to Typst, and gives the name of its file. */
  fileOf(picture: Picture): string;
}

/** Blocks as `typst/blocks.typ` takes them, with every measure worked out. */
export const blocksData = (blocks: Block[], column: Column): object[] => blocks.map((one) => blockData(one, column));

const narrowed = (column: Column, indent: number): Column => ({ ...column, width: column.width - indent });

function isShortList({ items }: List): boolean {
  const isBrief = (block: Block) => block.kind === 'paragraph' && isShortRow([block]);
  return items.length <= ITEMS_KEPT_TOGETHER && items.every((item) => item.length === 1 && item.every(isBrief));
}

function blockData(block: Block, column: Column): object {
  const { kind } = block;
  const { width } = column;
  switch (block.kind) {
    case 'paragraph': {
      const sticky = Boolean(block.keepWithNext) && textOf(block.spans).length <= CHARACTERS_KEPT_WITH_NEXT;
      return { kind, sticky, runs: runsOf(block.spans, width / SIZES.text), rtl: isRightToLeft(block.spans) };
    }
    case 'heading': {
      const runs = runsOf(block.spans, width / HEADINGS[block.level].size);
      return { kind, runs, level: block.level, startsPage: block.startsPage ?? false };
    }
    case 'code': {
      const text = textOf(block.spans);
      const ems = (width - 2 * PADDING) / SIZES.code;
      const breakable = text.length > LINES_KEPT_TOGETHER * ems * 2 || text.split('\n').length > LINES_KEPT_TOGETHER;
      return { kind, breakable, runs: runsOf(block.spans, ems) };
    }
    case 'list': {
      const indent = listIndent(block.start, block.items.length);
      const items = block.items.map((item) => blocksData(item, narrowed(column, indent)));
      return { kind, start: block.start, indent, items, breakable: !isShortList(block) };
    }
    case 'quote':
      return { kind, blocks: blocksData(block.blocks, narrowed(column, QUOTE_INDENT)) };
    case 'table':
      return tableData(block, column);
    case 'figure':
      return figureData(block, column);
    default:
      return block;
  }
}

function tableData(table: Table, { width }: Column): object {
  const widths = columnWidths(table, width);
  const rowData = (cells: Cell[]) => {
    const breakable = !isShortRow(cells);
    return cells.map(({ spans, fill = null }, index) => {
      const ems = Math.max(1, ((widths[index] ?? 0) - 2 * PADDING) / SIZES.table);
      return { runs: runsOf(spans, ems), fill, breakable };
    });
  };
  return {
    kind: table.kind,
    widths,
    alignments: table.columns.map(({ align }) => align),
    header: rowData(table.header),
    repeatsHeader: isShortRow(table.header),
    cells: table.rows.flatMap(rowData),
    breakable: !isShortTable(table),
    sticky: table.keepWithNext ?? false,
    tiled: table.tiled ?? false,
  };
}

function figureData({ kind, shown, caption }: Figure, { width, height, fileOf }: Column): object {
  const runs = runsOf([{ text: caption }], width / SIZES.small);
  if (typeof shown === 'string') return { kind, runs, absence: shown };
  return { kind, runs, file: fileOf(shown), alt: caption, ...fitPicture(shown, figureRoom(width, height)) };
}
