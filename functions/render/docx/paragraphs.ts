import type { Span } from '../model/blocks.ts';
import type { Picture } from '../pictures/picture.ts';
import { SIZES } from '../theme.ts';
import type { Numbering } from './numbering.ts';
import type { StyleSheet } from './style-sheet.ts';
import { element, escapeXml, properties, valued, type Xml } from './xml.ts';

/** Where in a document blocks are written. */
export interface Target {
  styles: StyleSheet;
  numbering: Numbering;
  /** Adds the picture to the file, and gives the id that refers to it. */
  addPicture(picture: Picture): string;
  /** Of the page's text, or of the table cell. */
  width: number;
  height: number;
  /** The id of the style for prose. */
  textStyle: string;
  indent: number;
  listDepth: number;
}

/** `settings` must come in the order of Word's schema. */
export function paragraphXml(styleId: string, settings: Xml[], content: Xml = ''): Xml {
  return `<w:p><w:pPr>${valued('w:pStyle', styleId)}${settings.join('')}</w:pPr>${content}</w:p>`;
}

export function runsXml(spans: Span[], styles: StyleSheet): Xml {
  const runs = spans.map(({ text, code, bold, italic, strike, color, size }) =>
    runXml(
      text,
      code ? valued('w:rStyle', styles.idOf(styles.standard.inlineCode)) : '',
      bold ? '<w:b/>' : '',
      italic ? '<w:i/>' : '',
      strike ? '<w:strike/>' : '',
      color ? valued('w:color', color) : '',
      size ? valued('w:sz', 2 * SIZES[size]) : '',
    ),
  );
  return runs.join('');
}

const TEXT_START = '<w:t xml:space="preserve">';

export function runXml(text: string, ...look: Xml[]): Xml {
  const content = escapeXml(text)
    .replaceAll('\n', `</w:t><w:br/>${TEXT_START}`)
    .replaceAll('\t', `</w:t><w:tab/>${TEXT_START}`);
  return `<w:r>${properties('w:rPr', ...look)}${TEXT_START}${content}</w:t></w:r>`;
}

const fieldMark = (type: string) => element('w:fldChar', { 'w:fldCharType': type });

/** What goes ahead of a field's value and after it, each item in a run of its own. */
export function fieldMarks(instruction: string): { start: Xml[]; end: Xml[] } {
  const code = element('w:instrText', { 'xml:space': 'preserve' }, escapeXml(` ${instruction} `));
  return { start: [fieldMark('begin'), code, fieldMark('separate')], end: [fieldMark('end')] };
}

/** A value that the word processor works out, such as a page number. */
export function fieldXml(instruction: string): Xml {
  const { start, end } = fieldMarks(instruction);
  return [...start, '<w:t/>', ...end].map((content) => `<w:r>${content}</w:r>`).join('');
}
