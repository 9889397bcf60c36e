import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { highlight } from '../../../shared/markdown/highlight.ts';

test('code in a known language is coloured, by any of its names', () => {
  expect(highlight('return "a" # why', 'Py').filter(({ tone }) => tone)).toEqual([
    { text: 'return', tone: 'keyword' },
    { text: '"a"', tone: 'string' },
    { text: '# why', tone: 'comment' },
  ]);
});

test.each(['', 'no-such', 'constructor', 'extend'])('the language "%s" leaves code plain', (language) => {
  expect(highlight('return 1', language)).toEqual([{ text: 'return 1' }]);
});

test('colouring never changes the code', () => {
  const parts = fc.constantFrom(
    '<a ',
    '\u00a0',
    '"',
    "'",
    '\n',
    '&amp;',
    '/*',
    '#',
    '\\',
    ' ',
    'GET / HTTP/1.1',
    'A: b',
    '$(',
  );
  const code = fc.array(parts).map((all) => all.join(''));
  fc.assert(
    fc.property(code, fc.constantFrom('html', 'js', 'http', 'bash', 'sql', 'json'), (text, language) => {
      const texts = highlight(text, language).map((piece) => piece.text);
      expect(texts.join('')).toBe(text);
    }),
    { seed: 1 },
  );
});
