import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { FINDING_PLACEHOLDERS, REPORT_PLACEHOLDERS } from '../../../../functions/render/house-template/placeholders.ts';
import { starterTemplate } from '../../../../functions/render/house-template/starter.ts';
import { docxOf, readDocx } from '../read-report.ts';
import { aFile, aScreenshot, aSource, showcase } from '../sample-report.ts';
import { aTemplate, p, run, styled } from './sample-template.ts';

const twoFindings = aSource([{ title: 'First', poc: 'Try it.' }, { title: '{{scope}} & <second>' }], {
  executive_summary: 'One.\n\nTwo.',
});
const row = (...cells: string[]) =>
  `<w:tr>${cells.map((text) => `<w:tc><w:tcPr><w:tcW w:w="3000" w:type="dxa"/></w:tcPr>${p(text)}</w:tc>`).join('')}</w:tr>`;
const style = (id: string, name: string) =>
  `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/></w:style>`;

test('the starter has placeholders, and gives the standard report', async () => {
  const starter = starterTemplate();

  expect((await readDocx(await starter)).texts()).toContain('{{findings}}');
  expect((await docxOf(showcase(), starter)).paragraphs()).toEqual((await docxOf(showcase())).paragraphs());
});

test('placeholders are filled in headers and footers, and where Word split them over runs', async () => {
  const split = `<w:p>${run('For {', '<w:rPr><w:b/></w:rPr>')}${run('{ client.')}<w:proofErr w:type="spellStart"/>${run('name }}')}</w:p>`;
  const report = await docxOf(
    twoFindings,
    aTemplate(split, { header: p('{{project.name}}'), footer: p('{{report.date}}') }),
  );

  expect(report.texts()).toEqual(['For Example Retail Ltd']);
  expect(report.texts('word/header.xml')).toEqual(['Web shop penetration test']);
  expect(report.texts('word/footer.xml')).toEqual(['16 March 2026']);
});

test('blocks replace their paragraph and take its style, and text beside them stays', async () => {
  const body =
    styled('Body', '{{executive_summary}}') + p('Before {{executive_summary}} after', '{{project.description}}');

  expect((await docxOf(twoFindings, aTemplate(body))).paragraphs()).toEqual([
    { style: 'Body', text: 'One.' },
    { style: 'Body', text: 'Two.' },
    { style: undefined, text: 'Before ' },
    { style: 'AssayText', text: 'One.' },
    { style: 'AssayText', text: 'Two.' },
    { style: undefined, text: ' after' },
  ]);
});

test('a section break and a bookmark survive in a paragraph that blocks replace', async () => {
  const mark = '<w:bookmarkStart w:id="1" w:name="here"/><w:bookmarkEnd w:id="1"/>';
  const body = `<w:p><w:pPr><w:sectPr><w:type w:val="nextPage"/></w:sectPr></w:pPr>${mark}${run('{{executive_summary}}')}</w:p>`;
  const { xml } = await docxOf(twoFindings, aTemplate(body));

  expect(xml().match(/"here"|Two\.|nextPage/g)).toEqual(['"here"', 'Two.', 'nextPage']);
});

test('a repeated block lays out each finding, and a section shows only when it has a value', async () => {
  const poc = p(
    '{{#finding.poc}}',
    'Proof',
    '{{finding.poc}}',
    '{{/finding.poc}}',
    '{{^finding.poc}}',
    'None',
    '{{/finding.poc}}',
  );
  const body =
    p('{{#findings}}', '{{finding.number}}. {{finding.title}} at {{client.name}}') + poc + p('{{/findings}}');

  expect((await docxOf(twoFindings, aTemplate(body))).texts()).toEqual([
    '1. First at Example Retail Ltd',
    'Proof',
    'Try it.',
    '2. {{scope}} & <second> at Example Retail Ltd',
    'None',
  ]);
});

test('a template takes names, counts and extra fields, and has nothing for those that are absent', async () => {
  const extra_fields = { owner: '<Ops>', tags: ['a', 2] };
  const fields = ['owner', 'tags', 'constructor'].map((name) => `{{finding.extra_fields.${name}}}`).join('|');
  const top = '{{firm.name}}|{{report.author}}|{{report.version}}|{{testers}}|{{counts.medium}}|{{counts.low}}';
  const template = aTemplate(p(top, '{{#findings}}', `{{finding.reference}}|${fields}`, '{{/findings}}'));
  const source = aSource([{ reference: 'WEB-1', extra_fields }, {}], {}, { version: '1.2' });

  expect((await docxOf(source, template)).texts()).toEqual([
    'Example Security|Report Author|1.2|Lead Tester|2|0',
    'WEB-1|<Ops>|a, 2|',
    '#2|||',
  ]);
});

test('a table row repeats, a picture fits its cell, and an empty cell keeps a paragraph', async () => {
  const evidence = [aFile(aScreenshot(900, 9), { filename: 'wide.png' })];
  const template = aTemplate(
    `<w:tbl>${row('{{#findings}}{{finding.number}}', '{{finding.evidence}}{{/findings}}')}</w:tbl>`,
  );
  const { elements, texts } = await docxOf(aSource([{ evidence }, {}, { evidence: [{ ...evidence[0] }] }]), template);

  expect(texts().slice(0, 8)).toEqual(['1', '', 'Figure 1.1: wide.png', '2', '', '3', '', 'Figure 3.1: wide.png']);
  expect(elements('wp:extent').map((size) => Math.round(size.getAttribute('cx') / 12_700))).toEqual([138, 138]);
  expect(elements('wp:docPr').map((drawing) => drawing.getAttribute('id'))).toEqual(['1', '2']);
});

test('a document with no styles or numbering gets all that the findings refer to', async () => {
  const { elements, xml } = await docxOf(
    showcase(),
    aTemplate(p('{{contents}}', '{{severity_chart}}', '{{findings}}')),
  );
  const values = (tag: string, attribute: string, path?: string) =>
    elements(tag, path).map((found) => found.getAttribute(attribute));
  const used = ['w:pStyle', 'w:rStyle', 'w:tblStyle'].flatMap((tag) => values(tag, 'w:val'));

  expect(new Set(values('w:style', 'w:styleId', 'word/styles.xml'))).toEqual(new Set(used));
  expect(new Set(values('w:num', 'w:numId', 'word/numbering.xml'))).toEqual(new Set(values('w:numId', 'w:val')));
  for (const path of ['[Content_Types].xml', 'word/_rels/document.xml.rels']) {
    for (const part of ['styles.xml', 'numbering.xml', 'settings.xml', 'media/picture1.png'])
      expect(xml(path)).toContain(part);
  }
});

test("a firm's own styles and lists are kept and used, whatever its Word calls them", async () => {
  const styles =
    style('berschrift1', 'heading 1') + style('berschrift2', 'heading 2') + style('Heading3', 'Something else');
  const numbering = '<w:abstractNum w:abstractNumId="4"/><w:num w:numId="9"><w:abstractNumId w:val="4"/></w:num>';
  const template = aTemplate(p('{{contents}}') + styled('berschrift1', 'Befunde') + p('{{findings}}'), {
    styles,
    numbering,
  });
  const { paragraphs, xml } = await docxOf(aSource([{ poc: '- a' }]), template);

  expect(paragraphs()).toEqual(
    expect.arrayContaining([
      { style: 'Toc1', text: 'Befunde' },
      { style: 'berschrift2', text: '#1 Weak password policy' },
      { style: 'Heading3X', text: 'Proof of concept' },
    ]),
  );
  expect(xml('word/styles.xml')).toContain(styles);
  expect(xml('word/numbering.xml').match(/(abstractNumId|numId)="\d+"/g)).toEqual([
    ...[4, 10, 11].map((id) => `abstractNumId="${id}"`),
    ...[9, 10].map((id) => `numId="${id}"`),
  ]);
});

test('a layout too long to repeat for every finding is refused before it is filled', async () => {
  const template = aTemplate(p('{{#findings}}', 'x'.repeat(1_000_000), '{{/findings}}'));

  await expect(docxOf(aSource(Array(400).fill({})), template)).rejects.toMatchObject({
    errors: { project: [expect.stringContaining('too large')] },
  });
});

test('the manual lists every placeholder', () => {
  const manual = readFileSync(new URL('../../../../docs/reports.md', import.meta.url), 'utf8');
  const names = [...REPORT_PLACEHOLDERS.keys(), ...FINDING_PLACEHOLDERS.keys()];

  expect(names.filter((name) => !manual.includes(`\`{{${name}}}\``))).toEqual([]);
});
