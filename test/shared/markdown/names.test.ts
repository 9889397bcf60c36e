import { expect, test } from '@jest/globals';
import { fillNames, fillNamesIn } from '../../../shared/markdown/names.ts';
import { tokensOf } from '../../../shared/markdown/tokens.ts';

const names = { client: 'Cash $& *Carry*', project: '{{firm.name}}', firm: null };

function leavesOf(markdown) {
  const tokens = tokensOf(markdown);
  fillNamesIn(tokens, names);
  const leaves = (token) => (token.children ? token.children.flatMap(leaves) : [[token.type, token.content]]);
  return tokens.flatMap(leaves).filter(([, content]) => content !== '');
}

test('a name goes in as it is, once, and what has no value stays as typed', () => {
  const typed = '{{client.name}}, {{ project.name }}, {{firm.name}}, {{user.name}}, {{constructor.name}}';
  expect(fillNames(typed, names)).toBe(
    'Cash $& *Carry*, {{firm.name}}, {{firm.name}}, {{user.name}}, {{constructor.name}}',
  );
});

test('in Markdown, names fill text and captions, and never code', () => {
  expect(
    leavesOf('At {{client.name}}`{{client.name}}`![{{client.name}}](evidence:1)\n\n    {{client.name}}\n'),
  ).toEqual([
    ['text', 'At Cash $& *Carry*'],
    ['code_inline', '{{client.name}}'],
    ['text', 'Cash $& *Carry*'],
    ['code_block', '{{client.name}}\n'],
  ]);
});
