import { FINDING_STATUSES, type Finding, type FindingSummary, isOverdue } from './finding.ts';
import { riskOf } from './levels.ts';
import { type CountedFilter, countMatching, stageOf, type Tally } from './tally.ts';
import { searchFor } from './text.ts';
import type { Day } from './time.ts';
import { isLive } from './versioned.ts';

/** Which findings are wanted. What is left out matches all, but deleted findings must be asked for. */
export interface FindingFilter extends Partial<CountedFilter> {
  search?: string;
  overdueOn?: Day;
  withDeleted?: boolean;
}

export function matcherOf(filter: FindingFilter) {
  const { statuses = FINDING_STATUSES, impact, risk, stage, search, overdueOn, withDeleted } = filter;
  const isFound = searchFor(search);

  return {
    /** All that can be told without the text. */
    summary: (finding: FindingSummary): boolean =>
      (withDeleted || isLive(finding)) &&
      statuses.includes(finding.status) &&
      (impact === undefined || finding.impact === impact) &&
      (stage === undefined || stageOf(finding) === stage) &&
      (risk === undefined || riskOf(finding) === risk) &&
      (overdueOn === undefined || isOverdue(finding, overdueOn)),
    text: ({ title, description, poc }: Finding): boolean => isFound(title, description, poc),
    needsText: search !== undefined,
    /** No project with this tally has more matches. */
    atMost: (tally: Tally): number =>
      withDeleted ? Number.POSITIVE_INFINITY : countMatching(tally, { statuses, impact, risk, stage }),
    /** Whether `atMost` is exact, so that nothing has to be read to be counted. */
    isCounted: search === undefined && overdueOn === undefined && !withDeleted,
  };
}

export type Matcher = ReturnType<typeof matcherOf>;
