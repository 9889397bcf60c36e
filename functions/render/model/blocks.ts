import type { Picture } from '../pictures/picture.ts';
import type { Color, HeadingLevel } from '../theme.ts';

/** Text in one style. Its only control characters are line feeds and tabs. */
export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  color?: Color;
  size?: 'small' | 'large';
}

export type Alignment = 'left' | 'center' | 'right';

export interface Cell {
  spans: Span[];
  fill?: Color;
}

export interface Paragraph {
  kind: 'paragraph';
  spans: Span[];
  keepWithNext?: boolean;
}

export interface Heading {
  kind: 'heading';
  level: HeadingLevel;
  spans: Span[];
  startsPage?: boolean;
}

export interface List {
  kind: 'list';
  /** The first item's number, or null for bullets. */
  start: number | null;
  items: Block[][];
}

export interface Table {
  kind: 'table';
  /** Each column gets its `least` width, and a part of what is left by its `weight`. */
  columns: { least: number; weight: number; align: Alignment }[];
  /** Empty if it has none. */
  header: Cell[];
  rows: Cell[][];
  keepWithNext?: boolean;
  /** Its cells are parted by gaps, not by rules. */
  tiled?: boolean;
}

export interface Figure {
  kind: 'figure';
  /** The picture, or a sentence that stands in its place. */
  shown: Picture | string;
  caption: string;
}

export interface Code {
  kind: 'code';
  spans: Span[];
}

export interface Chart {
  kind: 'chart';
  bars: { label: string; count: number; color: Color }[];
}

/** What a report is made of, whatever its format. */
export type Block =
  Heading | List | Table | Figure | Chart | Paragraph | { kind: 'quote'; blocks: Block[] } | Code | { kind: 'rule' };

export const paragraph = (text: string): Paragraph => ({ kind: 'paragraph', spans: [{ text }] });

export const heading = (level: HeadingLevel, text: string): Heading => ({ kind: 'heading', level, spans: [{ text }] });

export const code = (text: string): Code => ({ kind: 'code', spans: [{ text }] });

export function bullets(texts: string[]): Block[] {
  return texts.length === 0 ? [] : [{ kind: 'list', start: null, items: texts.map((text) => [paragraph(text)]) }];
}

export const cell = (text: string): Cell => ({ spans: [{ text }] });

export const boldCell = (text: string): Cell => ({ spans: [{ text, bold: true }] });

export const textOf = (spans: Span[]): string => spans.map(({ text }) => text).join('');

/** The blocks under a heading, or nothing when there are none. */
export function section(level: HeadingLevel, title: string, blocks: Block[]): Block[] {
  return blocks.length === 0 ? [] : [heading(level, title), ...blocks];
}

export const orElse = (blocks: Block[], sentence: string): Block[] =>
  blocks.length > 0 ? blocks : [paragraph(sentence)];

const CHARACTERS_KEPT_TOGETHER = 400;
const LINES_KEPT_TOGETHER = 8;
const SHORT_TABLE = { rows: 12, characters: 1200 };

/** A longer row may go on over the page. */
export function isShortRow(cells: Cell[]): boolean {
  const text = cells.map(({ spans }) => textOf(spans)).join('');
  return text.length <= CHARACTERS_KEPT_TOGETHER && text.split('\n').length <= LINES_KEPT_TOGETHER;
}

/** Such a table stays on one page. */
export function isShortTable({ header, rows }: Table): boolean {
  if (rows.length > SHORT_TABLE.rows || !rows.every(isShortRow)) return false;
  const text = textOf([header, ...rows].flat().flatMap(({ spans }) => spans));
  return text.length <= SHORT_TABLE.characters && text.split('\n').length <= SHORT_TABLE.rows;
}
