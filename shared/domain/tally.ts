import { recordOf } from './collections.ts';
import type { Counts } from './counts.ts';
import {
  FINDING_STATUSES,
  type FindingStatus,
  type FindingSummary,
  isReleased,
  RELEASED_STATUSES,
  REMEDIATION_STAGES,
} from './finding.ts';
import { LEVELS, type Level, RISKS, type Risk, riskOf } from './levels.ts';
import { detailsOf } from './tally-details.ts';
import { DAY, type Day, dayOf } from './time.ts';

export const COUNTED_STAGES = ['not_started', ...REMEDIATION_STAGES] as const;
type CountedStage = (typeof COUNTED_STAGES)[number];

/**
 * A project's live findings, counted jointly by status, impact, risk and stage. It also counts those of them that are
 * accepted or in review, their due dates, the time that fixes took, and activity by day.
 */
export type Tally = Counts;

/** The filters that a tally can count without reading a finding. */
export interface CountedFilter {
  statuses: readonly FindingStatus[];
  impact?: Level;
  risk?: Risk;
  stage?: CountedStage;
  open?: boolean;
  accepted?: boolean;
}

type Activity = 'added' | 'reports';

export const stageOf = (finding: FindingSummary): CountedStage => finding.remediation_stage ?? 'not_started';

export const activityCell = (activity: Activity, day: Day): string => `${activity}/${day}`;

/** Findings whose review has been requested, or sent back. */
export const IN_REVIEW = 'in-review';

/** Leads the cells that count accepted findings a second time. */
const ACCEPTED = 'accepted/';

/** The released, fixed findings that have both times, and the seconds between those. */
const [TIMED_FIXES, FIX_SECONDS] = ['fixes/timed', 'fixes/seconds'];

function fixTimeOf(finding: FindingSummary): Tally {
  const { released_at, fixed_at } = finding;
  if (!released_at || !fixed_at || !isReleased(finding) || finding.remediation_stage !== 'completed') return {};
  const seconds = Math.round((Date.parse(fixed_at) - Date.parse(released_at)) / 1000);
  return { [TIMED_FIXES]: 1, [FIX_SECONDS]: Math.max(seconds, 0) };
}

/** What one finding adds to its project's tally. */
export function tallyOf(finding: FindingSummary | undefined): Tally {
  if (!finding || finding.deleted_at !== null) return {};
  const cell = `${finding.status}/${finding.impact}/${riskOf(finding)}/${stageOf(finding)}`;
  const isInReview = finding.review_state === 'requested' || finding.review_state === 'changes_requested';
  return {
    total: 1,
    [cell]: 1,
    [activityCell('added', dayOf(finding.created_at))]: 1,
    ...(finding.acceptance && { [`${ACCEPTED}${cell}`]: 1 }),
    ...(isInReview && { [IN_REVIEW]: 1 }),
    ...fixTimeOf(finding),
    ...detailsOf(finding),
  };
}

/** The findings that match, split by what has become of them. One that is both fixed and accepted is fixed. */
export function countByOutcome(tally: Tally, { statuses, impact, risk, stage }: CountedFilter) {
  const counts = { open: 0, accepted: 0, fixed: 0 };
  for (const [cell, count] of Object.entries(tally)) {
    const isAccepted = cell.startsWith(ACCEPTED);
    const [cellStatus, cellImpact, cellRisk, cellStage] = cell.slice(isAccepted ? ACCEPTED.length : 0).split('/');
    const matches =
      statuses.some((status) => status === cellStatus) &&
      (impact === undefined || impact === cellImpact) &&
      (risk === undefined || risk === cellRisk) &&
      (stage === undefined || stage === cellStage);
    if (!matches) continue;
    if (cellStage === 'completed') {
      if (!isAccepted) counts.fixed += count;
    } else if (isAccepted) {
      counts.accepted += count;
      counts.open -= count;
    } else {
      counts.open += count;
    }
  }
  return counts;
}

export function countMatching(tally: Tally, filter: CountedFilter): number {
  const { open, accepted, fixed } = countByOutcome(tally, filter);
  const wants = (isOpen: boolean, isAccepted: boolean) =>
    (filter.open ?? isOpen) === isOpen && (filter.accepted ?? isAccepted) === isAccepted;
  return (wants(true, false) ? open : 0) + (wants(false, true) ? accepted : 0) + (wants(false, false) ? fixed : 0);
}

/** The open findings that are not drafts. */
export const openByRisk = (tally: Tally): Record<Level, number> =>
  recordOf(LEVELS, (level) => {
    return countByOutcome(tally, { statuses: RELEASED_STATUSES, risk: RISKS[LEVELS.indexOf(level)] }).open;
  });

/** To one decimal. */
export function meanDaysToFix({ [TIMED_FIXES]: fixes = 0, [FIX_SECONDS]: seconds = 0 }: Tally): number | null {
  return fixes === 0 ? null : Math.round((10 * 1000 * seconds) / fixes / DAY) / 10;
}

export function countSince(tally: Tally, activity: Activity, firstDay: Day): number {
  return Object.entries(tally)
    .filter(([cell]) => cell.startsWith(`${activity}/`) && cell >= activityCell(activity, firstDay))
    .reduce((total, [, count]) => total + count, 0);
}

export function statsOf(tally: Tally, statuses: readonly FindingStatus[]) {
  return {
    total: countMatching(tally, { statuses }),
    by_status: recordOf(FINDING_STATUSES, (one) =>
      countMatching(tally, { statuses: statuses.filter((status) => status === one) }),
    ),
    by_impact: recordOf(LEVELS, (impact) => countMatching(tally, { statuses, impact })),
    by_risk: recordOf(RISKS, (risk) => countMatching(tally, { statuses, risk })),
    by_remediation_stage: recordOf(COUNTED_STAGES, (stage) => countMatching(tally, { statuses, stage })),
  };
}
