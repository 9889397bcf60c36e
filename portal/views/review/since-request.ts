import { fieldsWith } from '../../../shared/domain/finding-fields.ts';
import type { Item } from '../../api/types.ts';

type Entry = Pick<Item<'getFindingHistory'>, 'changes' | 'created_at'>;

const CONTENT = fieldsWith('content');

/**
 * What a reviewer has not seen: the net change of content since the last request that was answered, or until there is
 * an answer, since the first request. `history` is newest first.
 */
export function sinceRequest(history: Entry[]): { since: string; changes: Entry['changes'] } | undefined {
  const states = history.map(({ changes }) => changes.review_state?.to);
  const answer = states.findIndex((state) => state === 'approved' || state === 'changes_requested');
  const start = answer < 0 ? states.lastIndexOf('requested') : states.indexOf('requested', answer);
  const request = history[start];
  if (!request) return undefined;

  const later = history.slice(0, start);
  const net = CONTENT.flatMap((field) => {
    const steps = later.flatMap(({ changes }) => changes[field] ?? []);
    const [from, to] = [steps.at(-1)?.from, steps[0]?.to];
    if (steps.some(({ truncated }) => truncated)) return [[field, { from, to, truncated: true }]];
    return JSON.stringify(from) === JSON.stringify(to) ? [] : [[field, { from, to }]];
  });
  return { since: request.created_at, changes: Object.fromEntries(net) };
}
