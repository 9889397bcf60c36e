import type { Caller } from '../../shared/access/caller.ts';
import { visibleStatuses } from '../../shared/access/policy.ts';
import type { FindingFilters } from '../../shared/contract/findings.ts';
import type { FindingFilter } from '../../shared/domain/finding-filter.ts';
import { dayOf, type Instant } from '../../shared/domain/time.ts';

/** The findings that a caller sees and a request asks for. */
export function filterOf(caller: Caller, query: FindingFilters, now: Instant): FindingFilter {
  const { search, status, impact, risk, remediation_stage: stage, overdue } = query;
  const statuses = visibleStatuses(caller).filter((visible) => status === undefined || visible === status);
  return { statuses, impact, risk, stage, search, overdueOn: overdue ? dayOf(now) : undefined };
}
