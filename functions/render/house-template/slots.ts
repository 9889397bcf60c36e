import type { Place } from '../docx/targets.ts';
import type { Xml } from '../docx/xml.ts';

/** Stands in a paragraph's text for blocks to come. Printable text never holds these two noncharacters. */
export const slot = (index: number): string => `\ufdd0${index}\ufdd1`;

const TAG_OR_SLOT = /<(\/?)([\w:.-]+)(?:"[^"]*"|'[^']*'|[^"'>])*>|\ufdd0(\d+)\ufdd1/g;
const SHOWS_SOMETHING =
  /<w:t(?: [^>]*)?>\s*[^<\s]|<w:(?:drawing|pict|object|br|sym|fldChar|sectPr|pageBreakBefore|\w+Reference)\b/;
const BOOKMARK = /<w:bookmark(?:Start|End)\b[^>]*\/>/g;
const SECTION = /<w:sectPr\b.*<\/w:sectPr>|<w:sectPr\b[^>]*\/>/s;
const PROPERTIES = new Set(['w:pPr', 'w:rPr', 'w:tcPr']);
const CELL_MARGINS = 11;
const NARROWEST = 72;

interface OpenElement {
  name: string;
  start: number;
  properties: Xml;
  /** Where a paragraph begins in the output. */
  firstPiece: number;
  wasSplit?: true;
}

/**
 * Puts blocks in the place of each slot. Its paragraph is split around it, and a half that shows nothing is dropped.
 * The XML is scanned, not parsed, since a layout repeated for thousands of findings is too large for a tree.
 */
export function fillSlots(xml: Xml, usualPage: Area, fill: (index: number, place: Place) => Xml): Xml {
  const lastSlot = xml.lastIndexOf('\ufdd0');
  if (lastSlot === -1) return xml;
  const pageAt = pageFinder(xml, usualPage);
  const pieces: Xml[] = [];
  const open: OpenElement[] = [];
  let copied = 0;

  function copyUpTo(end: number): void {
    pieces.push(xml.slice(copied, end));
    copied = end;
  }

  function split(index: number, position: number): void {
    const inside = open.slice(
      Math.max(
        0,
        open.findLastIndex(({ name }) => name === 'w:p'),
      ),
    );
    const [paragraph] = inside;
    // Such as in the document's title, where no blocks can go.
    if (paragraph?.name !== 'w:p') return;
    const closing = inside.toReversed().map(({ name }) => `</${name}>`);
    const before = [...pieces.splice(paragraph.firstPiece), ...closing].join('');
    const styleId = /<w:pStyle w:val="([^"]*)"/.exec(paragraph.properties)?.[1];
    pieces.push(unlessBlank(before.replace(SECTION, '')), fill(index, { ...within(pageAt(position), open), styleId }));
    paragraph.firstPiece = pieces.length;
    paragraph.wasSplit = true;
    pieces.push(...inside.map(reopening));
  }

  function close(end: number): void {
    const [closed, parent] = [open.pop(), open.at(-1)];
    if (closed === undefined || parent === undefined) return;
    if (PROPERTIES.has(closed.name)) parent.properties = xml.slice(closed.start, end);
    if (!closed.wasSplit) return;
    copyUpTo(end);
    pieces.push(unlessBlank(pieces.splice(closed.firstPiece).join('')));
    // A cell, header or text box must end in a paragraph.
    const endsInParagraph = pieces.findLast((piece) => piece !== '')?.endsWith('</w:p>');
    if (parent.name !== 'w:body' && !endsInParagraph) pieces.push('<w:p/>');
  }

  for (const { 0: token, 1: slash, 2: name, 3: index, index: start } of xml.matchAll(TAG_OR_SLOT)) {
    if (name === undefined) {
      copyUpTo(start);
      copied += token.length;
      split(Number(index), start);
    } else if (slash === '/') {
      close(start + token.length);
      if (start > lastSlot && !open.some(({ wasSplit }) => wasSplit)) break;
    } else if (!token.endsWith('/>')) {
      if (name === 'w:p') copyUpTo(start);
      open.push({ name, start, properties: '', firstPiece: pieces.length });
    }
  }
  copyUpTo(xml.length);
  return pieces.join('');
}

function reopening({ name, properties }: OpenElement): Xml {
  if (name === 'w:t') return '<w:t xml:space="preserve">';
  return `<${name}>${properties.replace(/<w:pageBreakBefore\b[^>]*>/, '')}`;
}

/** Bookmarks stay, since something may refer to them. */
function unlessBlank(paragraph: Xml): Xml {
  return SHOWS_SOMETHING.test(paragraph) ? paragraph : (paragraph.match(BOOKMARK) ?? []).join('');
}

type Area = Pick<Place, 'width' | 'height'>;

function points(xml: Xml, tag: string, attribute: string): number {
  return Number(new RegExp(`<w:${tag}\\s[^>]*?\\bw:${attribute}="([\\d.]+)"`).exec(xml)?.[1] ?? 0) / 20;
}

/** A section's page is described at its end. */
function pageFinder(xml: Xml, usualPage: Area): (position: number) => Area {
  const sections = Array.from(xml.matchAll(/<w:pgSz\b[^>]*>\s*(?:<w:pgMar\b[^>]*>)?/g), ({ 0: page, index }) => ({
    index,
    width: points(page, 'pgSz', 'w') - points(page, 'pgMar', 'left') - points(page, 'pgMar', 'right'),
    height: points(page, 'pgSz', 'h') - points(page, 'pgMar', 'top') - points(page, 'pgMar', 'bottom'),
  })).filter(({ width, height }) => width >= NARROWEST && height >= NARROWEST);
  return (position) => sections.find(({ index }) => index > position) ?? usualPage;
}

function within({ width, height }: Area, open: OpenElement[]): Area {
  const cell = open.findLast(({ name }) => name === 'w:tc')?.properties ?? '';
  const stated = points(cell, 'tcW', 'w');
  if (stated === 0) return { width, height };
  // A percentage is given in fiftieths, so 5,000 twips stand for the whole width.
  const cellWidth = /<w:tcW\b[^>]*"pct"/.test(cell) ? (stated / 250) * width : stated;
  return { width: Math.max(NARROWEST, cellWidth - CELL_MARGINS), height };
}
