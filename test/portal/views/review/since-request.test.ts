import { expect, test } from '@jest/globals';
import { sinceRequest } from '../../../../portal/views/review/since-request.ts';

const review = (to: string) => ({ review_state: { from: null, to } });
const edit = (from: string, to: string) => ({ poc: { from, to } });

/** Given oldest first. Each entry's time is its place. */
const since = (...steps: object[]) =>
  sinceRequest(steps.map((changes, index) => ({ changes, created_at: String(index) })).toReversed());

test('before any answer, it is what changed after the request', () => {
  expect(since(edit('', 'a'))).toBeUndefined();
  expect(since(edit('', 'a'), review('requested'), edit('a', 'b'))).toEqual({ since: '1', changes: edit('a', 'b') });
});

test('a new request keeps in sight what changed since the last one that was answered', () => {
  const round = (from: string, to: string) => [review('requested'), review('changes_requested'), edit(from, to)];
  expect(since(...round('a', 'b'), ...round('b', 'c'), review('requested'), edit('c', 'd'))).toEqual({
    since: '3',
    changes: edit('b', 'd'),
  });
});

test('what was changed back, or is no content, is left out, but a cut value may hide a change', () => {
  const cut = { risks: { from: 'long', to: 'long', truncated: true } };
  const notes = { internal_notes: { from: null, to: 'Mine' } };
  expect(since(review('requested'), edit('a', 'b'), edit('b', 'a'), notes, cut).changes).toEqual(cut);
});
