import { CONTENTS_DEPTH } from '../theme.ts';
import { fieldMarks, fieldXml, paragraphXml, runXml, type Target } from './paragraphs.ts';
import type { StyleSheet } from './style-sheet.ts';
import { element, NAMESPACES, properties, twips, type Xml } from './xml.ts';

export interface ContentsEntry {
  isSection: boolean;
  title: Xml;
  bookmark: string;
}

/** Far above the ids that Word gives, so that none is also a template's. */
const FIRST_BOOKMARK_ID = 900_000_000;

/** Marks every heading that belongs in the contents, a template's own as well as those of findings. */
export function bookmarkHeadings(xml: Xml, styles: StyleSheet): { xml: Xml; entries: ContentsEntry[] } {
  const [section, finding] = [styles.find(styles.standard.heading1), styles.find(styles.standard.heading2)];
  const entries: ContentsEntry[] = [];
  const pieces: Xml[] = [];
  let copied = 0;
  for (const { index, 1: style } of xml.matchAll(/<w:pStyle w:val="([^"]*)"/g)) {
    if (index < copied || (style !== section && style !== finding)) continue;
    const end = xml.indexOf('</w:p>', index);
    if (end === -1) break;
    const texts = xml.slice(index, end).matchAll(/<w:t(?: [^>]*)?>([^<]*)/g);
    const title = Array.from(texts, ([, text]) => text).join('');
    if (title.trim() === '') continue;

    const id = FIRST_BOOKMARK_ID + entries.length;
    const bookmark = `_Toc${id}`;
    entries.push({ isSection: style === section, title, bookmark });
    pieces.push(xml.slice(copied, end), element('w:bookmarkStart', { 'w:id': id, 'w:name': bookmark }));
    pieces.push(element('w:bookmarkEnd', { 'w:id': id }));
    copied = end;
  }
  return { xml: pieces.join('') + xml.slice(copied), entries };
}

/** Page numbers depend on the word processor's own layout, so they are fields that it fills in. */
export function contentsXml(entries: ContentsEntry[], { styles, width }: Target): Xml {
  const tab = properties('w:tabs', element('w:tab', { 'w:val': 'right', 'w:leader': 'dot', 'w:pos': twips(width) }));
  const field = fieldMarks(`TOC \\o "1-${CONTENTS_DEPTH}" \\h \\z`);
  const lines = entries.map(({ isSection, title, bookmark }, index) => {
    const text = `<w:r><w:t xml:space="preserve">${title}</w:t></w:r>`;
    const link = element(
      'w:hyperlink',
      { 'w:anchor': bookmark },
      text,
      runXml('\t'),
      fieldXml(`PAGEREF ${bookmark} \\h`),
    );
    const start = index === 0 ? onlyForWord(field.start) : '';
    const end = index === entries.length - 1 ? onlyForWord(field.end) : '';
    return paragraphXml(
      styles.idOf(isSection ? styles.standard.contents1 : styles.standard.contents2),
      [tab],
      start + link + end,
    );
  });
  return lines.join('');
}

/** LibreOffice leaves page numbers blank inside a contents field, but keeps them right in plain paragraphs. */
function onlyForWord(marks: Xml[]): Xml {
  const namespaces = { 'xmlns:mc': NAMESPACES.compatibility, 'xmlns:w15': NAMESPACES.word2013 };
  const choices = marks.map((mark) => element('mc:Choice', { Requires: 'w15' }, mark));
  return choices
    .map((choice) => element('w:r', {}, element('mc:AlternateContent', namespaces, choice, '<mc:Fallback/>')))
    .join('');
}
