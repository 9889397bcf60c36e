import { CODE_FAMILY } from '../assets.ts';
import { COLORS, type Color, HEADINGS, type HeadingLevel, PADDING, SIZES, type Theme } from '../theme.ts';
import { border, element, properties, shading, spacing, twips, valued, type Xml } from './xml.ts';

export interface StyleDefinition {
  /** What Word knows a style by in every language. Its id is translated. */
  name: string;
  type: 'paragraph' | 'character' | 'table';
  content: Xml;
}

export const fontFamily = (name: string): Xml =>
  element('w:rFonts', { 'w:ascii': name, 'w:hAnsi': name, 'w:cs': name });

export const lettering = (size: number, color?: Color): Xml =>
  (color === undefined ? '' : valued('w:color', color)) + valued('w:sz', 2 * size);

export function paragraphStyle(name: string, paragraph: Xml[], run: Xml[] = []): StyleDefinition {
  return { name, type: 'paragraph', content: properties('w:pPr', ...paragraph) + properties('w:rPr', ...run) };
}

const SINGLE_SPACED = { 'w:line': 240, 'w:lineRule': 'auto' };
const FLUSH_LEFT = valued('w:jc', 'left');
const NO_INDENT = element('w:ind', { 'w:left': 0, 'w:firstLine': 0 });

function headingStyle(level: HeadingLevel, theme: Theme): StyleDefinition {
  const { size, color, before, after } = HEADINGS[level];
  const underline = level === 1 ? properties('w:pBdr', border('bottom', theme.trim, 1, 4)) : '';
  return paragraphStyle(
    `heading ${level}`,
    [
      '<w:keepNext/><w:keepLines/>',
      underline,
      spacing(before, after, SINGLE_SPACED),
      valued('w:outlineLvl', level - 1),
    ],
    ['<w:b/>', lettering(size, theme[color])],
  );
}

const codeBorders = ['top', 'left', 'bottom', 'right'].map((side) => border(side, COLORS.shade, 0.5, PADDING));
const cellMargins = ['left', 'right'].map((side) => element(`w:${side}`, { 'w:w': twips(PADDING), 'w:type': 'dxa' }));
const tableRules = ['bottom', 'insideH'].map((side) => border(side, COLORS.rule, 0.5));
const tableText = [spacing(3.5, 3.5, SINGLE_SPACED), NO_INDENT, FLUSH_LEFT];

/** The styles that generated content uses. A template's own style of the same name takes the place of each. */
export const standardStyles = (theme: Theme) =>
  ({
    heading1: headingStyle(1, theme),
    heading2: headingStyle(2, theme),
    heading3: headingStyle(3, theme),
    heading4: headingStyle(4, theme),
    heading5: headingStyle(5, theme),
    heading6: headingStyle(6, theme),
    contents1: paragraphStyle('toc 1', [spacing(8, 2)], ['<w:b/>', valued('w:color', theme.brand)]),
    contents2: paragraphStyle('toc 2', [spacing(0, 2), element('w:ind', { 'w:left': twips(14) })]),
    caption: paragraphStyle(
      'caption',
      [spacing(4, 10), valued('w:jc', 'center')],
      [lettering(SIZES.small, COLORS.muted)],
    ),
    text: paragraphStyle('Assay Text', [spacing(0, 7)]),
    list: paragraphStyle('Assay List', [spacing(0, 4)]),
    quote: paragraphStyle('Assay Quote', [properties('w:pBdr', border('left', COLORS.rule, 2, 9)), spacing(0, 7)]),
    code: paragraphStyle(
      'Assay Code',
      [
        properties('w:pBdr', ...codeBorders),
        shading(COLORS.shade),
        spacing(6, 9, { ...SINGLE_SPACED, 'w:line': 288 }),
        FLUSH_LEFT,
      ],
      [fontFamily(CODE_FAMILY), '<w:noProof/>', lettering(SIZES.code)],
    ),
    figure: paragraphStyle('Assay Figure', ['<w:keepNext/>', spacing(6, 0, SINGLE_SPACED), valued('w:jc', 'center')]),
    tableText: paragraphStyle('Assay Table Text', tableText, [lettering(SIZES.table)]),
    tableHeading: paragraphStyle('Assay Table Heading', tableText, ['<w:b/>', lettering(SIZES.table, theme.brand)]),
    inlineCode: {
      name: 'Assay Inline Code',
      type: 'character',
      content: properties(
        'w:rPr',
        fontFamily(CODE_FAMILY),
        '<w:noProof/>',
        lettering(SIZES.table),
        shading(theme.tint),
      ),
    },
    table: {
      name: 'Assay Table',
      type: 'table',
      content:
        properties('w:tblPr', properties('w:tblBorders', ...tableRules), properties('w:tblCellMar', ...cellMargins)) +
        element('w:tblStylePr', { 'w:type': 'firstRow' }, properties('w:tcPr', shading(theme.tint))),
    },
  }) satisfies Record<string, StyleDefinition>;
