import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { h } from 'preact';
import { toElements } from '../../../portal/markdown/to-elements.ts';

function elementsIn(node) {
  if (Array.isArray(node)) return node.flatMap(elementsIn);
  return node?.type ? [node, ...elementsIn(node.props.children)] : [];
}

function textOf(node) {
  if (Array.isArray(node)) return node.map(textOf).join('');
  return node?.type ? textOf(node.props.children) : (node ?? '');
}

const tagsOf = (markdown: string) => elementsIn(toElements(markdown)).map(({ type }) => type);

test('Markdown becomes elements, with its headings below those of the page', () => {
  expect(tagsOf('# Steps\n\n3. **Send** `it`\n\n> Done')).toEqual([
    'h3',
    'ol',
    'li',
    'strong',
    'code',
    'blockquote',
    'p',
  ]);
});

test.each([
  ['raw HTML', '<!-- a --> <b onclick="x">b</b>', '<!-- a --> <b onclick="x">b</b>'],
  ['a link definition', '[1]: https://example.com', '[1]: https://example.com'],
  ["an image's address", '![Proof](https://example.com/a.png)', 'https://example.com/a.png'],
  ['the address of a link that is not followed', '[share](smb://files/c)', 'smb://files/c'],
  ['a cell beyond the header', '| Payload |\n|---|\n| a || whoami |', 'whoami'],
  ['code on the line of its fence', '```GET /admin HTTP/1.1\nHost: a\n```', 'GET /admin HTTP/1.1'],
  ['deeply nested text', `${'>'.repeat(500)} deep`, 'deep'],
])('%s stays in the text', (_what, markdown, kept) => {
  expect(textOf(toElements(markdown))).toContain(kept);
});

test('a pipe between backticks stays in its cell, and is unchanged outside a table', () => {
  const table = '| `a|b` | Effect |\n|---|---|\n| `x || id` | Runs |\n| ``a`|`b`` | `c \\| d` |';
  const cells = elementsIn(toElements(table)).filter(({ type }) => type === 'th' || type === 'td');
  expect(cells.map(textOf)).toEqual(['a|b', 'Effect', 'x || id', 'Runs', 'a`|`b', 'c | d']);
  expect(textOf(toElements('`a || b`\n\n```\n`c|d`\0\n```'))).toBe('a || b`c|d`\uFFFD\n');
});

const HARMLESS = 'p h3 ul ol li blockquote pre code em strong s a br hr div table thead tbody tr th td'.split(' ');

const PIECES = [
  ...[
    '[',
    '](',
    ')',
    '![',
    '<',
    '>',
    '*',
    '~~',
    '`',
    '```',
    '\n',
    '\n\n',
    '|',
    '|-|',
    '- ',
    '1. ',
    '# ',
    ' ',
    '"',
    'a',
  ],
  ...['[a](javascript:x)', '[a](//example.com)', '<https://example.com>', '<vbscript:x>', '<img src=x>', '&#106;'],
];

test('no text makes an element that loads or runs anything, or a link to anything but the web or mail', () => {
  const markdown = fc
    .array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' })
    .map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(markdown, (text) => {
      for (const { type, props } of elementsIn(toElements(text))) {
        expect(HARMLESS).toContain(type);
        if (type === 'a') expect(props.href).toMatch(/^(https?:\/\/|mailto:)/);
      }
    }),
    { seed: 7, numRuns: 500 },
  );
});

const withFigures = (markdown: string) =>
  toElements(markdown, {
    names: { client: '*Acme*', project: 'Shop', firm: null },
    figures: (all) => all.map(({ id, caption }) => h('figure', null, `${id} ${caption}`)),
  });

test.each([
  ['a step', '1. Go\n![a](evidence:1)\n2. Stop', 'ol li figure li'],
  ['a paragraph', 'See\n![a](evidence:1)\nhere', 'div figure'],
  ['a heading', '# See ![a](evidence:1)\n\nText', 'h3 figure p'],
  ['a table', '| ![a](evidence:1) |\n|---|\n\nText', 'div table thead tr th figure p'],
  ['a link', '[![a](evidence:1)](https://example.com)', 'div a figure'],
  ['code', '`![a](evidence:1)`', 'p code'],
])('a picture in %s', (_where, markdown, tags) => {
  expect(elementsIn(withFigures(markdown)).map(({ type }) => type)).toEqual(tags.split(' '));
});

test('names are filled in text and captions, as they are, and not in code', () => {
  const markdown = '{{client.name}} `{{client.name}}` {{firm.name}} ![{{project.name}}](evidence:4)';
  expect(textOf(withFigures(markdown))).toBe('*Acme* {{client.name}} {{firm.name}} 4 Shop');
});
