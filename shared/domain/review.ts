import { conflict, forbidden } from './failure.ts';
import type { FindingSummary } from './finding.ts';
import type { Changes } from './finding-change.ts';
import { type Named, namedOf } from './names.ts';

export const REVIEW_STATES = ['requested', 'changes_requested', 'approved'] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

export const REVIEW_ACTIONS = ['request', 'approve', 'request_changes'] as const;
export type ReviewAction = (typeof REVIEW_ACTIONS)[number];

/** Whoever answers a request becomes its reviewer, named or not. */
export function reviewChanges(finding: FindingSummary, action: ReviewAction, user: Named, reviewer?: Named): Changes {
  if (action === 'request') {
    return {
      review_state: 'requested',
      review_requester: namedOf(user),
      reviewer: reviewer ? namedOf(reviewer) : null,
    };
  }
  if (finding.review_state !== 'requested') throw conflict('No review of this finding has been requested.');
  if (finding.review_requester?.id === user.id) {
    throw forbidden('A review must be answered by someone other than the one who asked for it.');
  }
  return action === 'approve'
    ? { review_state: 'approved', reviewer: namedOf(user), status: 'done' }
    : { review_state: 'changes_requested', reviewer: namedOf(user) };
}

/** Whether the next move is this user's: to review it, or to make the changes that were asked for. */
export function isWaitingFor({ review_state, reviewer, review_requester }: FindingSummary, userId: number): boolean {
  const hasAsked = review_requester?.id === userId;
  if (review_state === 'changes_requested') return hasAsked;
  return review_state === 'requested' && !hasAsked && (reviewer === null || reviewer.id === userId);
}
