import { FINDING_STATUSES, type Finding, type FindingSummary, isOpen, isOverdue, isRestorable } from './finding.ts';
import { parseSearch } from './finding-search.ts';
import { hostIn } from './hosts.ts';
import { riskOf } from './levels.ts';
import { isWaitingFor, type ReviewState } from './review.ts';
import { type CountedFilter, countMatching, IN_REVIEW, stageOf, type Tally } from './tally.ts';
import { searchFor } from './text.ts';
import type { Day, Instant } from './time.ts';
import { isLive } from './versioned.ts';

/** Which findings are wanted. What is left out matches all that are not deleted. */
export interface FindingFilter extends Partial<CountedFilter> {
  search?: string;
  q?: string;
  host?: string;
  overdueOn?: Day;
  assigneeId?: number;
  reviewState?: ReviewState;
  waitingFor?: number;
  updatedSince?: Instant;
  /** In place of the live findings: those that are deleted, and can still be restored at this time. */
  restorableAt?: Instant;
}

const isAccepted = (finding: FindingSummary) => !isOpen(finding) && stageOf(finding) !== 'completed';

function textTestsOf({ search, host }: FindingFilter): ((finding: Finding) => boolean)[] {
  const isFound = searchFor(search);
  const wanted = host && (hostIn(host)?.host ?? host.toLowerCase());
  const hasSearched = ({ title, description, poc }: Finding) => isFound(title, description, poc);
  const hasHost = (finding: Finding) =>
    finding.affected_hosts.some(({ endpoint }) => hostIn(endpoint)?.host === wanted);
  return [...(search === undefined ? [] : [hasSearched]), ...(host === undefined ? [] : [hasHost])];
}

export function matcherOf(filter: FindingFilter) {
  const { statuses = FINDING_STATUSES, impact, risk, stage, open, accepted, ...uncounted } = filter;
  const { overdueOn, assigneeId, reviewState, waitingFor, updatedSince, restorableAt } = uncounted;
  const { numbers, hasTerms } = parseSearch(filter.q);
  const textTests = [...textTestsOf(filter), ...(hasTerms ? [hasTerms] : [])];
  const wantsReview = waitingFor !== undefined || (reviewState !== undefined && reviewState !== 'approved');

  return {
    /** All that can be told without the text. */
    summary: (finding: FindingSummary): boolean =>
      (restorableAt ? !isLive(finding) && isRestorable(finding, restorableAt) : isLive(finding)) &&
      statuses.includes(finding.status) &&
      (impact === undefined || finding.impact === impact) &&
      (stage === undefined || stageOf(finding) === stage) &&
      (risk === undefined || riskOf(finding) === risk) &&
      (open === undefined || isOpen(finding) === open) &&
      (accepted === undefined || isAccepted(finding) === accepted) &&
      (overdueOn === undefined || isOverdue(finding, overdueOn)) &&
      (assigneeId === undefined || finding.assignee_id === assigneeId) &&
      (reviewState === undefined || finding.review_state === reviewState) &&
      (waitingFor === undefined || isWaitingFor(finding, waitingFor)) &&
      (updatedSince === undefined || finding.updated_at >= updatedSince) &&
      numbers.every((number) => finding.number === number),
    text: (finding: Finding): boolean => textTests.every((test) => test(finding)),
    needsText: textTests.length > 0,
    /** No project with this tally has more matches. */
    atMost(tally: Tally): number {
      if (restorableAt) return Number.POSITIVE_INFINITY;
      if (wantsReview && !tally[IN_REVIEW]) return 0;
      return countMatching(tally, { statuses, impact, risk, stage, accepted, open: overdueOn ? true : open });
    },
    /** Whether `atMost` is exact, so that nothing has to be read to be counted. */
    isCounted: Object.values(uncounted).every((value) => value === undefined),
  };
}
