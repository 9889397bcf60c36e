import type { Caller } from '../../shared/access/caller.ts';
import { audienceOf, visibleStatuses } from '../../shared/access/policy.ts';
import type { FindingFilters } from '../../shared/contract/finding-filters.ts';
import type { FindingFilter } from '../../shared/domain/finding-filter.ts';
import { dayOf, type Instant } from '../../shared/domain/time.ts';

/** The part of a query that says which findings the caller sees and asks for, and in what order. */
export function askedFor(caller: Caller, query: FindingFilters, now: Instant) {
  const { search, q, host, status, impact, risk, open, released, accepted } = query;
  const filter: FindingFilter = {
    statuses: visibleStatuses(caller)
      .filter((visible) => status === undefined || visible === status)
      .filter((visible) => released === undefined || released === (visible !== 'draft')),
    impact,
    risk,
    open,
    accepted,
    search,
    q,
    host,
    stage: query.remediation_stage,
    overdueOn: query.overdue ? dayOf(now) : undefined,
    assigneeId: query.assignee_id,
    reviewState: query.review_state,
    waitingFor: query.waiting_for_me ? caller.id : undefined,
    updatedSince: query.updated_since,
    restorableAt: query.deleted ? now : undefined,
  };
  return { audience: audienceOf(caller), filter, sort: query.sort };
}
