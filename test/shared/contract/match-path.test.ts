import { expect, test } from '@jest/globals';
import { matchPath } from '../../../shared/contract/match-path.ts';

const DECLARED = ['/{proxy+}', '/{a}/b/c', '/a/{b}/{c}', '/a/{b}', '/a/my'];

test.each([
  ['/a/my', '/a/my', {}],
  ['/a/7/', '/a/{b}', { b: '7' }],
  ['/a/b/c', '/a/{b}/{c}', { b: 'b', c: 'c' }],
  ['/a//c', '/{proxy+}', { proxy: 'a//c' }],
])('%s is %s, in whatever order the paths are declared', (path, declared, variables) => {
  for (const paths of [DECLARED, DECLARED.toReversed()])
    expect(matchPath(paths, path)).toEqual({ declared, variables });
});
