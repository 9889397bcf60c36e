import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import writeWorkbook from 'write-excel-file/node';
import { unpackZip, zip } from '../../../../shared/files/zip.ts';
import { contentsOf, readFindings, refusalOf } from './reading.ts';

const workbookOf = (sheets) =>
  writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

const SHEET = 'xl/worksheets/sheet1.xml';
const SIMPLE = await workbookOf({
  Findings: [
    ['title', 'severity', 'note'],
    ['A', 'low', 7],
  ],
});

async function edited(path, edit) {
  const parts = await unpackZip(SIMPLE, 'a workbook', 1_000_000);
  return zip(parts.set(path, Buffer.from(edit(String(parts.get(path))))));
}

test("the first sheet with the required columns is read, with its own row numbers and each cell's value", async () => {
  const due = { value: new Date('2027-02-01'), format: 'mm/dd/yyyy' };
  const result = await readFindings(
    await workbookOf({
      Cover: [['Title', 'Impact']],
      Web: [
        ['Acme'],
        [],
        ['Finding', 'Risk', 'cvss_score', 'due date', 'poc', 'Id'],
        [],
        [404, 'High', 0.1 + 0.2, due, " '=1\n", '007'],
      ],
      Network: [['title', 'severity']],
    }),
  );
  const content = { title: '404', cvss_score: 0.3, due_date: '2027-02-01', poc: " '=1\n", extra_fields: { Id: '007' } };
  expect(result.rows).toMatchObject([{ row: 5, content }]);
  expect(result.warnings.at(-1)).toMatch(/^Only the sheet "Web" was read.*"Network"/);
});

test('a cell that shows an error is blank, with a warning', async () => {
  const result = await readFindings(await edited(SHEET, (xml) => xml.replace('"C2"><v>7', '"C2" t="e"><v>#N/A')));
  expect([contentsOf(result)[0].extra_fields, result.warnings.at(-1)]).toEqual([{}, expect.stringContaining('#N/A')]);
});

const withRow = (row) => edited(SHEET, (xml) => xml.replace('</sheetData>', `${row}</sheetData>`));

test('formatting far beyond the table does no harm', async () => {
  expect((await readFindings(await withRow('<row r="5000"><c r="XFD5000" s="0"/></row>'))).rows).toHaveLength(1);
});

test.each([
  ['is cut short', () => SIMPLE.subarray(0, 900), /not an Excel workbook/],
  ['is another kind of archive', () => zip(new Map([['a.xml', Buffer.from('<a/>')]])), /not an Excel workbook/],
  ['lacks a column', () => workbookOf({ A: [['x']], B: [['title', 'impact']] }), /no probability column/],
  ['is empty', () => workbookOf({ A: [] }), /empty/],
  ['has a cell in its last corner', () => withRow('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), /spans/],
  ['has a row that no sheet has', () => withRow('<row r="99999999999"/>'), /spans/],
])('a workbook that %s is refused with the cause', async (_, make, cause) => {
  expect(await refusalOf(readFindings(await make()))).toMatch(cause);
});

test('a workbook that says it unpacks to over 200 MB is refused unread', async () => {
  const file = Buffer.from(SIMPLE);
  file.writeUInt32LE(200_000_001, file.indexOf('PK\x01\x02') + 24);
  expect(await refusalOf(readFindings(file))).toMatch(/200,000,000 bytes/);
});

test('a damaged workbook ends in a result or a refusal', async () => {
  const part = fc.constantFrom(SHEET, 'xl/workbook.xml', 'xl/sharedStrings.xml', 'xl/_rels/workbook.xml.rels');
  const insert = fc.constantFrom('', '<', '"', '9', '-', '</row>', '<c>', ' t="d"');
  const property = fc.asyncProperty(part, fc.nat(400), fc.nat(9), insert, async (path, back, cut, text) => {
    const file = await edited(path, (xml) => xml.slice(0, -back - cut - 1) + text + xml.slice(-back - 1));
    expect(await refusalOf(readFindings(file))).not.toBe('');
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
