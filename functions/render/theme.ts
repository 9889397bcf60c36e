import { getContrast, mix, toHex } from 'color2k';
import { legibleOn } from '../../shared/domain/contrast.ts';
import type { Level } from '../../shared/domain/levels.ts';
import type { Identity, Paper } from '../../shared/domain/settings.ts';
import type { Tone } from '../../shared/markdown/highlight.ts';
import type { Size } from './pictures/picture.ts';

/** Six hexadecimal digits, with no `#`. */
export type Color = string;

export const COLORS = { text: '1F2933', muted: '5F6B7A', rule: 'D5DBE3', shade: 'F3F5F8', white: 'FFFFFF' } as const;

/** Each is dark enough for white text. */
export const RISK_COLORS: Record<Level, Color> = {
  critical: '8E1537',
  high: 'CF3A1E',
  medium: 'A86400',
  low: '2E7D4F',
  informational: '3B6EA8',
};

export const CODE_COLORS: Record<Tone, Color> = {
  keyword: 'A3176B',
  string: '14683A',
  literal: '0B57B0',
  name: '6B3FB8',
  comment: COLORS.muted,
};

/** Every length in a report is in points. */
const PAPERS: Record<Paper, Size> = { A4: { width: 595.3, height: 841.9 }, Letter: { width: 612, height: 792 } };

export const MARGINS = { side: 62, top: 72, bottom: 66 } as const;

/** What follows from a firm's colour and paper. */
export interface Theme {
  /** The firm's colour as it is, for rules. It may be too light for text. */
  trim: Color;
  accent: Color;
  /** Nearly black, for the cover and large headings. */
  brand: Color;
  /** Nearly white, behind a table's header and for small text on the cover. */
  tint: Color;
  paper: Size;
  /** The paper within its margins. */
  text: Size;
}

const ASSAY_ACCENT = '#1f7a8c';
const NIGHT = '#0b1526';
/** With less contrast on white, such as yellow's, a colour turns muddy when it is darkened for text. */
const TOO_LIGHT = 2;
const SLATE = '#3e4c66';
const WHITE = '#ffffff';

const colorOf = (css: string): Color => toHex(css).slice(1).toUpperCase();

export const paleOf = (color: Color, strength: number): Color => colorOf(mix(WHITE, `#${color}`, strength));

export function themeOf({ accent_color, paper }: Pick<Identity, 'accent_color' | 'paper'>): Theme {
  const trim = accent_color ?? ASSAY_ACCENT;
  const color = getContrast(trim, WHITE) < TOO_LIGHT ? SLATE : trim;
  const brand = colorOf(legibleOn(toHex(mix(color, NIGHT, 0.65)), WHITE, 11));
  const { width, height } = PAPERS[paper];
  return {
    trim: colorOf(trim),
    accent: colorOf(legibleOn(color, WHITE)),
    brand,
    tint: paleOf(brand, 0.08),
    paper: { width, height },
    text: { width: width - 2 * MARGINS.side, height: height - MARGINS.top - MARGINS.bottom },
  };
}

export const SIZES = { text: 10, table: 9, code: 8, small: 8.5, margin: 8, large: 20 } as const;

export const HEADINGS = {
  1: { size: 20, color: 'brand', before: 28, after: 10 },
  2: { size: 14, color: 'brand', before: 28, after: 8 },
  3: { size: 11, color: 'accent', before: 14, after: 4 },
  4: { size: 10, color: 'brand', before: 10, after: 3 },
  5: { size: 9.5, color: 'accent', before: 8, after: 3 },
  6: { size: 9, color: 'brand', before: 8, after: 3 },
} as const;
export type HeadingLevel = keyof typeof HEADINGS;
export const HEADING_LEVELS: HeadingLevel[] = [1, 2, 3, 4, 5, 6];

/** The contents list sections and findings. */
export const CONTENTS_DEPTH = 2;

export const INDENT = 18;
export const QUOTE_INDENT = 12;
export const PADDING = 6;

export const LOGO_ROOM: Size = { width: 170, height: 44 };

/** A picture that does not fit moves to the next page, so a taller one would leave larger gaps. */
export const figureRoom = (width: number, pageHeight: number): Size => ({ width, height: 0.6 * pageHeight });

/** The size of the cover's title: a long one is set smaller, so that it stays on its band. */
export const titleSize = ({ length }: string): number => (length > 90 ? 18 : 30);

/** Room for the largest number of a list, or for a bullet. */
export function listIndent(start: number | null, items: number): number {
  const digits = start === null ? 0 : String(start + items - 1).length;
  return Math.max(INDENT, 6 * digits + 9);
}
