import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { diffOf } from '../../../../portal/views/history/text-diff.ts';

const MARKS = { same: ['', ''], folded: ['<', '>'], removed: ['[', ']'], added: ['{', '}'] };
const marked = (from, to) =>
  diffOf(from, to)
    .map(({ kind, text }) => MARKS[kind].join(text))
    .join('');

test.each([
  [
    'changed words',
    'The login form leaks names.',
    'The reset page leaks names.',
    'The [login form]{reset page} leaks names.\n',
  ],
  ['an added line', 'a', 'a\nb', 'a\n{b\n}'],
  [
    'a rewritten line whole',
    'Use a better cipher',
    'Turn off a server',
    '[Use a better cipher\n]{Turn off a server\n}',
  ],
  ['only the lines near a change', '1\n2\n3\n4\n5\nx', '1\n2\n3\n4\n5', '<1\n2\n3\n>4\n5\n[x\n]'],
])('a diff shows %s', (_, from, to, expected) => {
  expect(marked(from, to)).toBe(expected);
});

test('both versions can be read out of any diff', () => {
  const text = fc.array(fc.constantFrom('a', 'word', ' ', '\n', '.', '😀'), { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(text, text, (...pieces) => {
      const [from, to] = pieces.map((some) => some.join(''));
      const without = (left) => diffOf(from, to).reduce((all, part) => all + (part.kind === left ? '' : part.text), '');
      expect([without('added'), without('removed')]).toEqual([from && `${from}\n`, to && `${to}\n`]);
    }),
    { seed: 7, numRuns: 300 },
  );
});
