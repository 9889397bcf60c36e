import { TEXT_FAMILY } from '../assets.ts';
import type { Fact } from '../model/facts.ts';
import { abridged, coverFacts } from '../model/particulars.ts';
import type { Report } from '../model/report.ts';
import { COLORS, HEADINGS, MARGINS, SIZES, type Theme } from '../theme.ts';
import { zip } from './archive.ts';
import { blocksXml } from './block-xml.ts';
import { bookmarkHeadings, contentsXml } from './contents-xml.ts';
import { coverFooterXml, coverXml, letterheadXml } from './cover-xml.ts';
import { numberDrawings } from './drawing-xml.ts';
import { embedFonts } from './embedded-fonts.ts';
import { updateFieldsOnOpening } from './field-updates.ts';
import { fieldXml, paragraphXml, runXml, type Target } from './paragraphs.ts';
import { fontFamily, lettering, paragraphStyle } from './style-definitions.ts';
import { Targets } from './targets.ts';
import { insert, WordPackage, wordContentType } from './word-package.ts';
import { border, element, properties, spacing, twips, valued, wordPart, type Xml } from './xml.ts';

const defaultsIn = (locale: string) =>
  properties(
    'w:docDefaults',
    properties(
      'w:rPrDefault',
      properties('w:rPr', fontFamily(TEXT_FAMILY), lettering(SIZES.text, COLORS.text), valued('w:lang', locale)),
    ),
    properties(
      'w:pPrDefault',
      properties('w:pPr', '<w:widowControl/>', spacing(0, 0, { 'w:line': 264, 'w:lineRule': 'auto' })),
    ),
  );
const NORMAL = element(
  'w:style',
  { 'w:type': 'paragraph', 'w:default': 1, 'w:styleId': 'Normal' },
  valued('w:name', 'Normal'),
  '<w:qFormat/>',
);

/** Without it Word opens the file in compatibility mode. */
const CURRENT_FORMAT = element('w:compatSetting', {
  'w:name': 'compatibilityMode',
  'w:uri': 'http://schemas.microsoft.com/office/word',
  'w:val': 15,
});

const MARGIN_TEXT = [lettering(SIZES.margin, COLORS.muted)];
const LETTER_MARGINS = { top: 50, bottom: 44 };

/** What the starter has in place of a report's own. */
interface StandIns {
  facts?: Fact[];
  contents?: Xml;
}

export async function writeDocx(report: Report, standIns: StandIns = {}): Promise<Uint8Array> {
  const word = WordPackage.empty();
  insert(word.companion('styles'), defaultsIn(report.words.locale) + NORMAL);
  insert(word.companion('settings'), `<w:embedTrueTypeFonts/>${properties('w:compat', CURRENT_FORMAT)}`);
  embedFonts(word);

  const targets = new Targets(word, report.theme);
  const target = targets.at(word.main, { ...report.theme.text, styleId: undefined });
  // All of them, so that a firm finds each in Word's list of styles.
  for (const style of Object.values(target.styles.standard)) target.styles.idOf(style);

  const body = report.kind === 'attestation' ? letterXml(report, target) : bookXml(word, report, target, standIns);
  word.write(word.main, numberDrawings(wordPart('w:document', element('w:body', {}, body))));
  targets.save();
  return zip(word.toFiles());
}

function letterXml(report: Report, target: Target): Xml {
  return (
    letterheadXml(report, target) + blocksXml(report.blocks, target) + sectionXml(report.theme, LETTER_MARGINS, '')
  );
}

function bookXml(word: WordPackage, report: Report, target: Target, standIns: StandIns): Xml {
  const { theme, words, about, blocks } = report;
  const footer = addMargin(word, 'footer', coverFooterXml(report));
  const coverSection = sectionXml(theme, { ...MARGINS, top: 0 }, footer);
  const cover = coverXml(report, standIns.facts ?? coverFacts(about, words), coverSection, target);
  const ending = mainSection(word, report, target);
  if (report.kind !== 'full') {
    // The cover's section break already starts a page.
    const flowing = blocks.map((block, index) => (index === 0 ? { ...block, startsPage: false } : block));
    return cover + blocksXml(flowing, target) + ending;
  }

  const { xml, entries } = bookmarkHeadings(blocksXml(blocks, target), target.styles);
  const title = paragraphXml(target.styles.idOf(contentsTitle(theme)), [], runXml(words.contents));
  if (standIns.contents) return cover + title + standIns.contents + blocksXml(blocks, target) + ending;
  updateFieldsOnOpening(word.companion('settings'));
  return cover + title + contentsXml(entries, target) + xml + ending;
}

const contentsTitle = ({ trim, brand }: Theme) =>
  paragraphStyle(
    'TOC Heading',
    [properties('w:pBdr', border('bottom', trim, 1, 4)), spacing(0, HEADINGS[1].after)],
    ['<w:b/>', lettering(HEADINGS[1].size, brand)],
  );

function mainSection(word: WordPackage, { theme, words, about }: Report, { styles, width }: Target): Xml {
  const rightTab = properties('w:tabs', element('w:tab', { 'w:val': 'right', 'w:pos': twips(width) }));
  const rule = properties('w:pBdr', border('top', COLORS.rule, 0.5, 6));
  const headerStyle = styles.idOf(paragraphStyle('header', [rightTab], MARGIN_TEXT));
  const footerStyle = styles.idOf(paragraphStyle('footer', [rule, rightTab], MARGIN_TEXT));

  const header = paragraphXml(headerStyle, [], runXml(`${abridged(about.title)}\t${abridged(about.client)}`));
  const pageNumber = fieldXml('PAGE') + runXml(` ${words.of} `) + fieldXml('NUMPAGES');
  const footer = paragraphXml(footerStyle, [], runXml(`${words.confidential}\t${words.page} `) + pageNumber);
  return sectionXml(theme, MARGINS, addMargin(word, 'header', header) + addMargin(word, 'footer', footer));
}

function addMargin(word: WordPackage, kind: 'header' | 'footer', content: Xml): Xml {
  const part = wordPart(kind === 'header' ? 'w:hdr' : 'w:ftr', content);
  const id = word.add(word.main, kind, word.unusedPath(`word/${kind}`, 'xml'), wordContentType(kind), part);
  return element(`w:${kind}Reference`, { 'w:type': 'default', 'r:id': id });
}

function sectionXml({ paper }: Theme, { top, bottom }: { top: number; bottom: number }, margins: Xml): Xml {
  const size = element('w:pgSz', { 'w:w': twips(paper.width), 'w:h': twips(paper.height) });
  const space = element('w:pgMar', {
    'w:top': twips(top),
    'w:right': twips(MARGINS.side),
    'w:bottom': twips(bottom),
    'w:left': twips(MARGINS.side),
    'w:header': twips(Math.min(top, 36)),
    'w:footer': twips(34),
    'w:gutter': 0,
  });
  return element('w:sectPr', {}, margins, size, space);
}
