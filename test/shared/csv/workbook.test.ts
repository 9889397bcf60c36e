import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import readWorkbook from 'read-excel-file/node';
import { workbookOf } from '../../../shared/csv/workbook.ts';

async function savedAndRead(rows) {
  const [{ data }] = await readWorkbook(await workbookOf({ header: ['text'], rows }, 'Sheet'), { trim: false });
  return data.slice(1);
}

test('any text comes back as that very text, and a number as a number', async () => {
  const odd = [
    '=1+1',
    '007',
    '2027-02-01',
    ' a\r\nb\t',
    '_x0041_',
    '_x0041\x07',
    '\0\x85\uFFFD',
    'constructor',
    '__proto__',
  ];
  const random = fc.sample(fc.string({ unit: 'grapheme', minLength: 1 }), { seed: 1, numRuns: 200 });
  const rows = [...odd, ...random, 7.5, 0].map((value) => [value]);
  expect(await savedAndRead(rows)).toEqual(rows);
});

test('a text is cut with a note only past what a cell holds, and never inside a character', async () => {
  const fitting = 'a'.repeat(32_767);
  const [[whole], ...cut] = await savedAndRead([[fitting], ['🔒'.repeat(20_000)], [`a${'🔒'.repeat(20_000)}`]]);
  expect(whole).toBe(fitting);
  for (const [text] of cut) {
    expect(text).toMatch(/^a?🔒+\n\[Cut: a cell holds 32,767 characters/u);
    expect(text.length).toBeLessThanOrEqual(32_767);
  }
});

test('more than a workbook holds is refused, with the way out', async () => {
  await expect(savedAndRead(Array(1700).fill(['a'.repeat(30_000)]))).rejects.toThrow(/50,000,000 characters.*CSV/);
});
