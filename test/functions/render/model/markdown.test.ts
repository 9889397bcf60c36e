import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseMarkdown } from '../../../../functions/render/model/markdown.ts';

const parse = (markdown: string) =>
  parseMarkdown(markdown, {
    topLevel: 4,
    names: { client: '*Acme*', project: null, firm: null },
    place: (id, caption) => ({ kind: 'figure', shown: String(id), caption }),
    color: (text) => [{ text }],
  });

/** Every `text` at any depth. */
function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return '';
  return 'text' in value ? String(value.text) : Object.values(value).map(textOf).join('');
}

test('headings start at the level given and skip none', () => {
  expect(parse('## A\n#### B\n## C\n##### D\n###### E')).toMatchObject([4, 5, 4, 6, 6].map((level) => ({ level })));
});

test('styles nest, and a line break stays one', () => {
  expect(parse('**a *b*** ~~c~~\n`d`')[0]).toMatchObject({
    spans: [
      { text: 'a ', bold: true, italic: false },
      { text: 'b', bold: true, italic: true },
      { text: ' ', bold: false },
      { text: 'c', strike: true },
      { text: '\n' },
      { text: 'd', code: true },
    ],
  });
});

test('lists keep their first number and their nesting, and tables their alignment', () => {
  expect(parse('7. a\n   - b\n\n| c | d |\n|--:|:-:|\n| e | f\\|g |')).toMatchObject([
    { kind: 'list', start: 7, items: [[{ kind: 'paragraph' }, { kind: 'list', start: null }]] },
    { kind: 'table', columns: [{ align: 'right' }, { align: 'center' }], rows: [[{}, { spans: [{ text: 'f|g' }] }]] },
  ]);
});

test('a pipe between backticks stays in its cell', () => {
  expect(parse('| a | b |\n|---|---|\n| `x || id` | c |')).toMatchObject([
    { kind: 'table', rows: [[{ spans: [{ text: 'x || id', code: true }] }, { spans: [{ text: 'c' }] }]] },
  ]);
});

test.each([
  ['[guide](https://example.com/a%20b?c=é)', 'guide (https://example.com/a%20b?c=é)'],
  ['[https://example.com](https://example.com)', 'https://example.com'],
  ['<https://example.com/%41>', 'https://example.com/%41'],
])('the link %s shows its address once', (markdown, text) => {
  expect(textOf(parse(markdown))).toBe(text);
});

test.each([
  ['HTML', '<script>alert(1)</script> <!-- note -->'],
  ['a remote image', '![logo](https://example.com/logo.png)'],
  ['a script link', '[press](javascript:alert(1))'],
  ['a link definition', '[1]: https://example.com'],
  ['a table row with more cells than the header', '| a | b |\n|---|---|\n| ls | cat | wc |'],
  ['a table too wide for the page', `${'|a'.repeat(11)}|\n${'|-'.repeat(11)}|`],
  ['a list nested 8 deep', `${'- '.repeat(8)}deep`],
  ['a quote nested 50,000 deep', `${'>'.repeat(50_000)} deep`],
  ['a list of 50,000 items', '- a\n'.repeat(50_000)],
  ['a megabyte on one line', 'a'.repeat(1_000_000)],
])('%s stays as typed', (_, markdown) => {
  expect(textOf(parse(markdown)) === markdown).toBe(true);
});

test('text after an opening fence is kept, but not the name of a language', () => {
  expect(parse('```GET / HTTP/1.1\nHost: a\n```\n```sql\nSELECT 1\n```')).toEqual([
    { kind: 'code', spans: [{ text: 'GET / HTTP/1.1\nHost: a' }] },
    { kind: 'code', spans: [{ text: 'SELECT 1' }] },
  ]);
});

test('no arrangement of markup loses a word', () => {
  const marks = [
    '\n',
    '\n\n',
    '    ',
    '> ',
    '- ',
    '1. ',
    '# ',
    '*',
    '**',
    '`',
    '\n```\n',
    '|',
    '\n|-|-|\n',
    '[',
    '](',
    ')',
    '![',
    '<',
    '>',
    '"',
    ' ',
  ];
  const pieces = fc.array(fc.constantFrom(...marks, 'é', 'é', 'é', 'é'), { maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(pieces, (parts) => {
      const numbered = parts.map((part, index) => (part === 'é' ? `é${index}é` : part));
      const text = textOf(parse(numbered.join('')));
      expect(numbered.filter((part) => part.startsWith('é') && !text.includes(part))).toEqual([]);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('a picture parts its paragraph, and follows a heading or table that holds it', () => {
  const shapes = (markdown) => parse(markdown).map((block) => block.shown ?? textOf(block));

  expect(shapes('One\n![](evidence:1)\n![](evidence:2)\ntwo')).toEqual(['One', '1', '2', 'two']);
  expect(shapes('# A ![](evidence:3)\n\n| b |\n|---|\n| ![](evidence:4) |')).toEqual(['A ', '3', 'b', '4']);
  expect(shapes('`![](evidence:5)` ![](evidence:x)')).toEqual(['![](evidence:5) ![](evidence:x)']);
});
