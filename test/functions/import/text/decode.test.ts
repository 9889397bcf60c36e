import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decodeText } from '../../../../functions/import/text/decode.ts';
import { LIMITS } from '../../../../shared/domain/limits.ts';

async function decode(...chunks) {
  let text = '';
  const warnings = new Set();
  for await (const piece of decodeText(chunks, (warning) => warnings.add(warning))) text += piece;
  return { text, warnings: [...warnings] };
}

const latin1 = (text) => Buffer.from(text, 'latin1');
const GUESSED = [expect.stringContaining('Windows-1252')];

const UNICODE_FORMS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(text, 'utf16le'),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(text, 'utf16le').swap16(),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
];

test('Unicode is read unchanged, wherever the bytes are cut', async () => {
  const texts = fc.string({ unit: 'grapheme' }).map((text) => `title,impact,probability\n${text}`);
  const property = fc.asyncProperty(texts, fc.constantFrom(...UNICODE_FORMS), fc.nat(60), async (text, save, cut) => {
    const bytes = save(text);
    expect(await decode(bytes.subarray(0, cut), bytes.subarray(cut))).toEqual({ text, warnings: [] });
  });
  await fc.assert(property, { seed: 1 });
});

test('Windows-1252 has its own characters from 0x80 to 0x9F, and is warned of', async () => {
  expect(await decode(latin1('\x80 \x84Fu\xdf\x93 \x96 caf\xe9'))).toEqual({
    text: '€ „Fuß“ – café',
    warnings: GUESSED,
  });
});

test.each([
  ['UTF-8', '<?xml version="1.0" encoding="windows-1252"?>', Buffer.from('café.'), []],
  ['Windows-1252', '<?xml version="1.0" encoding="UTF-8"?>', latin1('caf\xe9.'), GUESSED],
])('%s may first show 10 MB in, whatever the file declares', async (_, start, end, warnings) => {
  const result = await decode(latin1(start), Buffer.alloc(LIMITS.fileBytes, 'a'), end);
  expect([result.text.slice(-6), result.warnings]).toEqual(['acafé.', warnings]);
});

test.each(['A\x07,low', 'A\0,low', '<meta charset="utf-16">', '<meta charset="windows-1252">', 'BMW Größe'])(
  'UTF-8 that looks like something else is read unchanged: %j',
  async (text) => {
    expect(await decode(Buffer.from(text))).toEqual({ text, warnings: [] });
  },
);

test.each(['', '\uFEFF'])('a file that mixes UTF-8 and Windows-1252 is read, with a warning (%#)', async (mark) => {
  const result = await decode(Buffer.from(`${mark}title\nGrün\n`), latin1('caf\xe9 noir'));
  expect(result).toEqual({ text: 'title\nGrÃ¼n\ncafé noir', warnings: GUESSED });
});

test('a stray byte far into UTF-8 spoils nothing else, and is warned of', async () => {
  const { text, warnings } = await decode(Buffer.alloc(LIMITS.fileBytes, 'ü'), latin1('\xe9'), Buffer.from(' ü'));
  expect([text.slice(-4), warnings]).toEqual(['ü\uFFFD ü', [expect.stringContaining('could not be read')]]);
});
