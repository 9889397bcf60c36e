import { expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { readFont } from '../../../../functions/render/assets.ts';
import { docxOf } from '../read-report.ts';
import { aScreenshot, aSource, showcase } from '../sample-report.ts';

const report = await docxOf(showcase());
const valuesOf = (tag: string, attribute: string, path?: string) =>
  report.elements(tag, path).map((found) => found.getAttribute(attribute));

test('the contents list each section and finding, with a link and a page field that lead to its heading', () => {
  const headings = report.elements('w:bookmarkStart');
  const links = report.elements('w:hyperlink');

  expect(headings.map(({ parentNode }) => parentNode.textContent)).toEqual([
    'Executive summary',
    'Scope',
    'Summary of findings',
    'Findings',
    '#1 SQL injection in the order search',
    '#2 Session cookies lack protective attributes',
    '#3 The server names its version',
  ]);
  expect(links.map(({ textContent }) => textContent)).toEqual(
    headings.map((mark) => `${mark.parentNode.textContent} PAGEREF ${mark.getAttribute('w:name')} \\h `),
  );
  expect(valuesOf('w:updateFields', 'w:val', 'word/settings.xml')).toEqual(['true']);
});

test("Markdown becomes Word's own headings, lists, tables and code", () => {
  expect(report.paragraphs()).toEqual(
    expect.arrayContaining([
      { style: 'Heading4', text: 'Cookies seen' },
      { style: 'AssayList', text: 'by the shop' },
      { style: 'AssayTableHeading', text: 'Lifetime in days' },
      { style: 'AssayCode', text: expect.stringContaining('console.log(cookie);') },
    ]),
  );
  expect(new Set(valuesOf('w:ilvl', 'w:val'))).toEqual(new Set(['0', '1']));
});

test('each numbered list counts from its own start', async () => {
  const { elements } = await docxOf(aSource([{ poc: '1. a\n2. b', remediation: '5. c' }]));
  const [a, b, c] = elements('w:numId')
    .slice(-3)
    .map((id) => id.getAttribute('w:val'));
  const startOf = (id) =>
    elements('w:startOverride', 'word/numbering.xml')
      .find((start) => start.parentNode.parentNode.getAttribute('w:numId') === id)
      .getAttribute('w:val');

  expect(a).toBe(b);
  expect([a, c].map(startOf)).toEqual(['1', '5']);
});

test('a screenshot keeps every pixel, and is no wider than the text, with its caption as its description', () => {
  const [id] = valuesOf('a:blip', 'r:embed');
  const relationship = report
    .elements('Relationship', 'word/_rels/document.xml.rels')
    .find((found) => found.getAttribute('Id') === id);

  const pixels = PNG.sync.read(report.files.get(`word/${relationship.getAttribute('Target')}`)).data;
  expect(pixels.equals(PNG.sync.read(aScreenshot(1400, 330)).data)).toBe(true);
  expect(Math.round(valuesOf('wp:extent', 'cx')[0] / 12_700)).toBe(470);
  expect(valuesOf('wp:docPr', 'descr')).toEqual(["Figure 1.1: Other customers' orders in the results"]);
});

test('no link or image in a finding makes the file refer to anything outside it', async () => {
  const description = '![a](https://example.com/a.png) [b](https://example.com) [c](javascript:alert(1))';
  const { files, xml, elements } = await docxOf(aSource([{ description }]));
  const relationships = [...files.keys()].filter((path) => path.endsWith('.rels'));

  expect(relationships.map(xml).join('')).not.toMatch(/External|example\.com/);
  expect(elements('w:instrText').filter(({ textContent }) => !/^ (TOC|PAGEREF) /.test(textContent))).toEqual([]);
});

test('an embedded font unmasks with its key', () => {
  const [key] = valuesOf('w:embedBold', 'w:fontKey', 'word/fontTable.xml');
  const mask = Buffer.from(key.replace(/\W/g, ''), 'hex').reverse();
  const font = report.files
    .get('word/fonts/bold.odttf')
    .map((byte, index) => (index < 32 ? byte ^ mask[index % 16] : byte));

  expect(readFont('bold').equals(font)).toBe(true);
});
