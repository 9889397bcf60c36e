import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BLANK_FINDING } from '../../../../shared/domain/finding.ts';
import { contentsOf, csvOf, NAMES, named, readFindings, readTemplates, refusalOf } from './reading.ts';

const HEADER = ['title', 'impact', 'probability', 'description', 'cvss_score'];
const ROWS = [
  ['Café; menu', 'high', 'low', 'One, "two";\r\nthree\tfour', '7.5'],
  ['Banner', 'informational', 'low', '', ''],
];
const SHEET = [HEADER, ...ROWS];
const CLEAN = csvOf(SHEET);
const GOOD = 'title,impact,probability,description\nFirst,high,low,\n';
const example = (name) => readFileSync(new URL(`../../../../examples/${name}`, import.meta.url));
const rowsAndTitles = ({ rows }) => rows.map(({ row, content }) => [row, content.title]);

test('a clean file gives complete findings, with blank cells absent', async () => {
  const rest = BLANK_FINDING;
  const first = { title: 'Café; menu', impact: 'high', description: ROWS[0][3], cvss_score: 7.5 };
  const second = { title: 'Banner', impact: 'informational', description: null, cvss_score: null };
  expect(await readFindings(CLEAN)).toEqual({
    rows: [first, second].map((own, index) => ({ row: index + 2, content: { ...rest, probability: 'low', ...own } })),
    errors: [],
    warnings: [],
  });
});

test.each([
  ['with a byte order mark before a quoted header', `\uFEFF${CLEAN.replace('title', '"title"')}`],
  ['as UTF-16 with tabs', Buffer.from(csvOf(SHEET, '\t'), 'utf16le')],
  [
    'as Windows-1252 with semicolons and decimal commas',
    Buffer.from(csvOf(SHEET, ';').replace('7.5', '7,5'), 'latin1'),
  ],
  ['with bars', csvOf(SHEET, '|')],
  ['with a sep= line', `sep=~\n${csvOf(SHEET, '~')}`],
  ['with a sep= line that is out of date', `sep=;,,,,\n${CLEAN}`],
  ['with a space after each comma', csvOf(SHEET, ', ')],
  ['with mixed line ends, and none at the end', csvOf([HEADER], ',', '\r') + csvOf(ROWS, ',', '\n').trimEnd()],
  [
    'with title lines that hold known names',
    `"Acme" test\nName,Acme\nTarget,a.example.com,Status,Final\n\n${csvOf(SHEET, ';')}`,
  ],
  ['with blank rows and an end-of-file character', `${csvOf([HEADER, [], ROWS[0], [' ', ''], ROWS[1]])}\x1a`],
  ['with empty columns on both sides', csvOf(SHEET.map((row) => ['', ...row, '', '']))],
  ['with short rows', csvOf([HEADER, ROWS[0], ROWS[1].slice(0, 3)])],
  [
    'with headers as people type them',
    csvOf([['Title *', ' IMPACT ', 'Probability:', 'Description', 'CVSS Score'], ...ROWS]),
  ],
  ['with its columns reversed', csvOf(SHEET.map((row) => row.toReversed()))],
  ['as two files joined', `${csvOf([HEADER, ROWS[0]])}\uFEFF${csvOf([HEADER, ROWS[1]])}`],
])('a file saved %s gives the same findings', async (_, file) => {
  const result = await readFindings(file);
  expect(result.errors).toEqual([]);
  expect(contentsOf(result)).toEqual(contentsOf(await readFindings(CLEAN)));
});

test('rows have the numbers that a spreadsheet shows', async () => {
  const file = 'sep=,\nMarch\n\ntitle,severity,desc\nFour,low,"a\r\nb"\n\n,,\nSeven,dire,\nEight,low,\n';
  const result = await readFindings(file);
  expect(rowsAndTitles(result)).toEqual([
    [4, 'Four'],
    [8, 'Eight'],
  ]);
  expect(result.errors.map(({ row }) => row)).toEqual([7]);
});

test('a guessed encoding and a repeated header are warned of', async () => {
  expect((await readFindings(Buffer.from(CLEAN + CLEAN, 'latin1'))).warnings).toEqual([
    expect.stringContaining('Windows-1252'),
    'Rows that repeat the header were skipped: 4.',
  ]);
});

test('quotes inside a cell that is not quoted are kept', async () => {
  const [, finding] = contentsOf(await readFindings(`${GOOD}"Admin" is the password,low,low,A 5" disk\n`));
  expect(finding).toMatchObject({ title: '"Admin" is the password', description: 'A 5" disk' });
});

test('two stray quotes that make one cell of several rows are warned of', async () => {
  const { warnings } = await readFindings(`${GOOD}Second,low,low,"Open\nThird,high,low,A disk of 5"\n`);
  expect(warnings).toEqual([expect.stringMatching(/quote may have been left open.*: 3\.$/)]);
});

test.each([
  ['only blank lines', '\n \n,,\n', /empty/],
  ['a workbook', 'PK\x03\x04\x14\0', /Excel workbook/],
  ['an old workbook', Buffer.from('d0cf11e0a1b11ae10000', 'hex'), /Excel workbook/],
  ['gzip', Buffer.from('1f8b080000', 'hex'), /gzip/],
  ['an image', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), /binary/],
  ['no title', 'Report\nimpact;probability;x\nlow;low;1\n', /no title column.*"impact", "probability", "x"/],
  ['no probability', 'title,impact\nA,low\n', /no probability column/],
  ['two titles', 'title,severity,Title\n', /More than one column gives the title: "title", "Title"/],
  ['two stand-ins for one field', 'title,severity,solution,mitigation\n', /remediation: "solution", "mitigation"/],
  ['a quote that never closes', `${GOOD}"Open,low,low\nNext,low,low\n`, /quote that opens in row 3/],
  ['a quote that runs on to the next', `${GOOD}A,low,low,"Open\nB,low,low,"Text"\n`, /quote that opens in row 3/],
  ['1,001 columns', `title,severity${',x'.repeat(999)}`, /1,000 columns/],
  ['a header of 256 characters', `title,severity,${'x'.repeat(256)}`, /255 characters/],
])('a file with %s is refused with the cause', async (_, file, cause) => {
  expect(await refusalOf(readFindings(file))).toMatch(cause);
});

test('the 25,001st row refuses the file', async () => {
  expect(await refusalOf(readFindings(`title,severity\n${'a,low\n'.repeat(25_001)}`))).toMatch(/25,000 rows/);
});

test('the examples import whole', async () => {
  const categories = named(
    'Injection Attacks',
    'Authentication',
    'Access Control',
    'Cross-Site Scripting',
    'Cryptography',
    'Information Disclosure',
    'Request Forgery',
  );
  const names = { ...NAMES, categories };
  const results = [
    await readFindings(example('findings.csv'), names),
    await readTemplates(example('templates.csv'), names),
  ];
  expect(results.map(({ rows, errors, warnings }) => [rows.length, errors, warnings])).toEqual([
    [3, [], []],
    [10, [], []],
  ]);
});

test('a damaged file ends in a result or a refusal', async () => {
  const files = [example('findings.csv'), Buffer.from(`sep=;\n${csvOf(SHEET, ';')}`), Buffer.from(CLEAN, 'utf16le')];
  const insert = fc.oneof(fc.uint8Array({ maxLength: 4 }), fc.constantFrom(...'",;\t\r\n\0{[\\').map(Buffer.from));
  const edits = fc.array(fc.record({ at: fc.nat(), cut: fc.nat(12), insert }), { minLength: 1, maxLength: 6 });
  const apply = (file, { at, cut, insert }) => {
    const start = at % (file.length + 1);
    return Buffer.concat([file.subarray(0, start), insert, file.subarray(start + cut)]);
  };
  const property = fc.asyncProperty(
    fc.constantFrom(...files),
    edits,
    fc.boolean(),
    async (file, edits, asTemplates) => {
      const reading = (asTemplates ? readTemplates : readFindings)(edits.reduce(apply, file));
      if ((await refusalOf(reading)) !== null) return;
      const { rows, errors } = await reading;
      const numbers = [...rows, ...errors].map(({ row }) => row);
      expect(new Set(numbers).size).toBe(numbers.length);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
});
