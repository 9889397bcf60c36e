import { isDeepStrictEqual } from 'node:util';
import { omit } from '../collections.ts';
import type { Comment } from '../comment.ts';
import { type FindingSummary, isReleased } from '../finding.ts';
import { changedFields } from '../history.ts';
import type { Project } from '../project.ts';
import { isStaffOnly } from '../staff-only.ts';
import { isLive } from '../versioned.ts';
import { type Raised, raise, toldToClientsAs } from './raise.ts';

// Events follow from the thing before and after a change, so no route can forget one or word it differently.

function updateEvents(project: Project, before: FindingSummary, after: FindingSummary): Raised[] {
  const changed = changedFields(before, after);
  if (changed.length === 0) return [];
  const shared = changed.filter((name) => !isStaffOnly(name));
  const event = raise('finding.updated', project, { finding: after, changed }, { internal: shared.length === 0 });
  if (isReleased(before) && !isReleased(after)) {
    return [toldToClientsAs(event, raise('finding.deleted', project, { finding: before }))];
  }
  if (shared.length === 0 || shared.length === changed.length) return [event];
  return [toldToClientsAs(event, raise('finding.updated', project, { finding: after, changed: shared }))];
}

const reviewOf = ({ review_state, reviewer, review_requester }: FindingSummary) => [
  review_state,
  reviewer?.id,
  review_requester?.id,
];

function reviewEvents(project: Project, before: FindingSummary, after: FindingSummary): Raised[] {
  if (!after.review_state || isDeepStrictEqual(reviewOf(before), reviewOf(after))) return [];
  const addressee = after.review_state === 'requested' ? after.reviewer : after.review_requester;
  return [raise(`review.${after.review_state}`, project, { finding: after }, { addressee: addressee?.id })];
}

function riskEvents(project: Project, before: FindingSummary, after: FindingSummary): Raised[] {
  if (isDeepStrictEqual(before.acceptance, after.acceptance)) return [];
  return [raise(after.acceptance ? 'risk.accepted' : 'risk.reopened', project, { finding: after })];
}

function releaseEvents(project: Project, before: FindingSummary | undefined, after: FindingSummary): Raised[] {
  const leavesDraft = isReleased(after) && !(before && isReleased(before));
  return leavesDraft ? [raise('finding.released', project, { finding: after })] : [];
}

/** The events of one step in a finding's life. */
export function findingEvents(project: Project, before: FindingSummary | undefined, after: FindingSummary): Raised[] {
  if (!before) return [raise('finding.created', project, { finding: after }), ...releaseEvents(project, before, after)];
  if (!isLive(after)) return isLive(before) ? [raise('finding.deleted', project, { finding: before })] : [];
  if (!isLive(before)) return [raise('finding.restored', project, { finding: after })];
  return [updateEvents, releaseEvents, reviewEvents, riskEvents].flatMap((of) => of(project, before, after));
}

export const commentEvent = (project: Project, finding: FindingSummary, { id, internal }: Comment): Raised =>
  raise('comment.created', project, { finding, comment_id: id }, { internal });

/** What no client is shown of a project. */
const STAFF_SIDE = ['team_id', 'member_ids'] as const;

/** A restored project counts as changed. */
export function projectEvents(before: Project | undefined, after: Project, changesText: boolean): Raised[] {
  if (!before) return [raise('project.created', after, {})];
  if (!isLive(after)) return [raise('project.deleted', before, {})];

  const differsBeyond = (ignored: readonly (keyof Project)[]) => {
    const [was, is] = [before, after].map((project) => omit(project, ['version', 'updated_at', ...ignored]));
    return changesText || !isDeepStrictEqual(was, is);
  };
  if (!differsBeyond([])) return [];
  return [raise('project.updated', after, {}, { internal: !differsBeyond(STAFF_SIDE) })];
}
