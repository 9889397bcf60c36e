import type { Block, Cell, Code, Span } from '../model/blocks.ts';
import { piecesIn, piecesInRow, piecesInSpan, sumOf } from '../model/budget.ts';
import { CONTENTS_DEPTH } from '../theme.ts';

/** Typst holds a whole document in memory, its pictures decoded. This many pieces take about a gigabyte. */
const PIECES_SET_AT_ONCE = 120_000;
/** Smaller, since the parts that are already set take memory too. */
const PIECES_IN_A_PART = 45_000;
const PIXELS_IN_A_PIECE = 1500;
/** Typst lays out the stretches between page breaks on all cores at once. This is about 120 findings. */
const PIECES_IN_A_STRETCH = 15_000;
const LARGEST_BLOCK = PIECES_IN_A_PART / 2;

/** Such a word is set in many runs, so that it can break. So is Chinese, by its changes of font. */
const LONG_WORD = /\S{30,}/g;
const LONG_WORD_CHARACTERS_IN_A_PIECE = 25;

const burdenOfSpan = ({ text }: Span) =>
  sumOf(text.match(LONG_WORD) ?? [], ({ length }) => length) / LONG_WORD_CHARACTERS_IN_A_PIECE;

const burdenOfRow = (cells: Cell[]) => sumOf(cells, ({ spans }) => sumOf(spans, burdenOfSpan));

/** What a block costs Typst beyond its pieces, in the same unit. */
function burdenOf(block: Block): number {
  if (block.kind === 'list') return sumOf(block.items.flat(), burdenOf);
  if (block.kind === 'quote') return sumOf(block.blocks, burdenOf);
  if (block.kind === 'table') return sumOf(block.rows, burdenOfRow);
  if ('spans' in block) return sumOf(block.spans, burdenOfSpan);
  if (block.kind !== 'figure' || typeof block.shown === 'string') return 0;
  return (block.shown.width * block.shown.height) / PIXELS_IN_A_PIECE;
}

const weightOf = (block: Block) => piecesIn(block) + burdenOf(block);

function grouped<T>(items: T[], most: number, weigh: (item: T) => number): T[][] {
  const groups: T[][] = [];
  let weight = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const own = weigh(item);
    if (weight + own > most) {
      groups.push([]);
      weight = 0;
    }
    groups.at(-1)?.push(item);
    weight += own;
  }
  return groups;
}

function dividedCode({ spans }: Code): Block[] {
  const lines = spans.flatMap((span) => span.text.split(/(?<=\n)/).map((text): Span => ({ ...span, text })));
  return grouped(lines, LARGEST_BLOCK, piecesInSpan).map((some) => ({ kind: 'code', spans: some }));
}

/** Several blocks of the same kind in place of an enormous one. */
function divided(block: Block): Block[] {
  if (weightOf(block) <= LARGEST_BLOCK) return [block];
  switch (block.kind) {
    case 'code':
      return dividedCode(block);
    case 'table':
      return grouped(block.rows, LARGEST_BLOCK, piecesInRow).map((rows) => ({ ...block, rows }));
    case 'quote':
      return block.blocks.flatMap(divided).map((inner) => ({ ...block, blocks: [inner] }));
    case 'list':
      return block.items.flatMap((item, index) => {
        const [first, ...rest] = grouped(item.flatMap(divided), LARGEST_BLOCK, weightOf);
        const start = block.start === null ? null : block.start + index;
        return [{ ...block, start, items: [first ?? []] }, ...rest.flat()];
      });
    default:
      return [block];
  }
}

export const isInContents = (block: Block): boolean => block.kind === 'heading' && block.level <= CONTENTS_DEPTH;

const onNewPage = (block: Block, index: number): Block =>
  index === 0 && block.kind === 'heading' ? { ...block, startsPage: true } : block;

/** Portions that Typst can hold one at a time. Each starts with a section or a finding, unless that fills several. */
export function partsOf(blocks: Block[]): Block[][] {
  const chapters: Block[][] = [];
  for (const block of blocks.flatMap(divided)) {
    const isAfterHeading = chapters.at(-1)?.length === 1 && chapters.at(-1)?.[0]?.kind === 'heading';
    if (chapters.length === 0 || (isInContents(block) && !isAfterHeading)) chapters.push([]);
    chapters.at(-1)?.push(block);
  }
  const stretches = grouped(chapters, PIECES_IN_A_STRETCH, (chapter) => sumOf(chapter, piecesIn));
  const portions = stretches.flatMap(([first = [], ...rest], index) =>
    [index === 0 ? first : first.map(onNewPage), ...rest].flatMap((one) => grouped(one, PIECES_IN_A_PART, weightOf)),
  );
  if (sumOf(blocks, weightOf) <= PIECES_SET_AT_ONCE) return [portions.flat()];
  return grouped(portions, PIECES_IN_A_PART, (portion) => sumOf(portion, weightOf)).map((part) => part.flat());
}
