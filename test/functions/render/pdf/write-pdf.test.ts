import { expect, test } from '@jest/globals';
import sharp from 'sharp';
import { extractImages } from 'unpdf';
import { code } from '../../../../functions/render/model/blocks.ts';
import { partsOf } from '../../../../functions/render/pdf/parts.ts';
import { MARGINS } from '../../../../functions/render/theme.ts';
import { aJpeg } from '../pictures/sample-jpeg.ts';
import { aPng } from '../pictures/sample-png.ts';
import { pdfOf, squeezed, textIn } from '../read-report.ts';
import { aFile, aSource } from '../sample-report.ts';

const manyFindings = Array.from({ length: 48 }, (_, index) => ({
  title: `Weakness ${index + 1}.`,
  description: 'A line.\n'.repeat(index % 7),
}));

test('the contents give the page on which each finding starts, and every page after the cover has its number', async () => {
  const { pages, document } = await pdfOf(aSource(manyFindings));
  const contents = `${pages[1].text}\n${pages[2].text}`;
  const listed = Array.from(contents.matchAll(/^(#\d+ Weakness \d+\.) (\d+)$/gm));

  expect(listed).toHaveLength(manyFindings.length);
  for (const [, title, page] of listed) expect(pages[Number(page) - 1].text).toContain(`${title}\nRisk Impact`);
  for (const [index, { text }] of [...pages.entries()].slice(1))
    expect(text).toContain(`Page ${index + 1} of ${pages.length}`);
  expect((await document.getOutline()).at(-1).items).toHaveLength(manyFindings.length);
});

test('a table repeats its header on each page', async () => {
  const affected_hosts = Array.from({ length: 80 }, (_, port) => ({
    endpoint: 'db.example.com',
    port,
    protocol: null,
    description: null,
  }));
  const { pages } = await pdfOf(aSource([{ affected_hosts }]));
  const withRows = pages.filter(({ text }) => text.includes('db.example.com'));

  expect(withRows.map(({ text }) => text.includes('Endpoint Port'))).toEqual([true, true, true]);
});

test('long words wrap inside the margins, and a cell taller than a page loses nothing', async () => {
  const word = (letter: string, length: number) => letter.repeat(length);
  const finding = {
    title: word('W', 255),
    description: `- > ${word('Ж', 900)}\n\n| a | b |\n|---|---|\n| ${word('Ω', 5000)} | \`${word('Ф', 300)}\` |`,
    http_excerpts: word('Ю', 2000),
  };
  const { pages } = await pdfOf(aSource([finding], { name: word('M', 255) }));
  const pieces = pages.flatMap((page) => page.pieces);
  const count = (letter: string) => pieces.reduce((sum, { str }) => sum + str.split(letter).length - 1, 0);

  expect(['Ж', 'Ω', 'Ф', 'Ю'].map(count)).toEqual([900, 5000, 300, 2000]);
  expect(Math.max(...pieces.map(({ transform, width }) => transform[4] + width))).toBeLessThan(
    595.3 - MARGINS.side + 1,
  );
  expect(Math.min(...pieces.map(({ transform }) => transform[5]))).toBeGreaterThan(30);
});

test('other scripts are text, and a character that cannot be set or seen is spelled out', async () => {
  const text = await textIn('pdf', aSource([{ description: '中 パ 취 א ب ก a\u200bb ἀ ┌ e\u0301' }]));

  expect(text.normalize('NFD')).toContain(squeezed('<U+0E01> a<U+200B>b ἀ ┌ é').normalize('NFD'));
  expect([...'中パ취אب'].filter((letter) => !text.includes(letter))).toEqual([]);
});

test('a run of 300,000 accents is set', async () => {
  const { pages } = await pdfOf(aSource([{ description: `a${'\u0301\u0323'.repeat(150_000)} and more` }]));

  expect(pages.at(-1).text).toContain('and more');
});

test.each([
  ['PNG', aPng([1, 255, 0, 0, 1, 0, 255], { colorType: 2 }), [255, 0, 0, 0, 0, 255]],
  ['JPEG', aJpeg({ width: 2, height: 1 }), Array(6).fill(128)],
])('a viewer decodes the right pixels from a %s', async (_, bytes, pixels) => {
  const { document, pages } = await pdfOf(aSource([{ evidence: [aFile(bytes)] }]));
  const [image] = await extractImages(document, pages.length);

  expect([...image.data]).toEqual(pixels);
});

test('a report too large to set at once has the same text, contents and page numbers', async () => {
  // One picture, which weighs on each part that places it.
  const evidence = [
    aFile(
      await sharp({ create: { width: 2000, height: 2000, channels: 3, background: 'red' } })
        .jpeg()
        .toBuffer(),
    ),
  ];
  const findings = ['First', 'Second'].map((title) => ({ title, evidence, poc: '![](evidence:1)\n\n'.repeat(25) }));
  const { pages, document } = await pdfOf(aSource(findings));
  const listed = Array.from(pages[1].text.matchAll(/^(#\d \w+) (\d+)$/gm));

  expect(await document.getMarkInfo()).toBeNull();
  expect(listed.map(([, title, page]) => pages[Number(page) - 1].text.includes(title))).toEqual([true, true]);
  expect(pages.flatMap(({ text }) => text.match(/Figure \d\.\d+/g) ?? [])).toHaveLength(50);
  expect(pages.at(-1).text).toContain(`Page ${pages.length} of ${pages.length}`);
});

test('an enormous block is divided among parts, and loses nothing', () => {
  const text = 'a\n'.repeat(200_000);
  const parts = partsOf([{ kind: 'quote', blocks: [code(text)] }]);
  const spans = parts.flat().flatMap(({ blocks }) => blocks.flatMap((block) => block.spans));

  expect(parts.length).toBeGreaterThan(1);
  expect(spans.map((span) => span.text).join('')).toBe(text);
});
