import type { RemediationStage } from '../../shared/domain/finding.ts';
import type { Sort } from '../../shared/domain/finding-sort.ts';
import type { Level, Risk } from '../../shared/domain/levels.ts';
import type { ProjectStatus } from '../../shared/domain/project.ts';
import type { ReportFormat } from '../../shared/domain/report.ts';
import type { VERDICTS } from '../../shared/domain/retest.ts';
import type { ReviewAction, ReviewState } from '../../shared/domain/review.ts';
import type { UserType } from '../../shared/domain/user.ts';

export { STAGE_LABELS, STATUS_LABELS } from '../../shared/domain/state-names.ts';

export type Stage = RemediationStage | 'not_started';
export type Verdict = (typeof VERDICTS)[number];

// Menus and charts list each of these in the order given here.

export const RISK_LABELS: Record<Risk, string> = {
  Critical: 'Critical',
  High: 'High',
  Medium: 'Medium',
  Low: 'Low',
  Informational: 'Informational',
};

export const LEVEL_LABELS: Record<Level, string> = {
  critical: 'Critical',
  high: 'High',
  medium: 'Medium',
  low: 'Low',
  informational: 'Informational',
};

export const REVIEW_LABELS: Record<ReviewState, string> = {
  requested: 'In review',
  changes_requested: 'Changes requested',
  approved: 'Approved',
};

export const REVIEW_ACTION_LABELS: Record<ReviewAction, string> = {
  request: 'Ask for a review',
  approve: 'Approve',
  request_changes: 'Ask for changes',
};

export const SORT_LABELS: Record<Sort, string> = {
  '-risk': 'Highest risk first',
  risk: 'Lowest risk first',
  '-cvss_score': 'Highest CVSS first',
  cvss_score: 'Lowest CVSS first',
  due_date: 'Due soonest',
  '-due_date': 'Due latest',
  '-updated_at': 'Updated lately',
  updated_at: 'Updated longest ago',
  title: 'Title, A to Z',
  '-title': 'Title, Z to A',
  number: 'Lowest number first',
  '-number': 'Highest number first',
};

export const VERDICT_LABELS: Record<Verdict, string> = {
  fixed: 'Fixed',
  partial: 'Partly fixed',
  not_fixed: 'Not fixed',
};

export const PROJECT_STATUS_LABELS: Record<ProjectStatus, string> = {
  not_started: 'Not started',
  in_progress: 'In progress',
  completed: 'Completed',
  cancelled: 'Cancelled',
  archived: 'Archived',
};

export const USER_TYPE_LABELS: Record<UserType, string> = {
  pentester: 'Tester',
  manager: 'Manager',
  admin: 'Admin',
  client: 'Portal user',
};

export const FORMAT_LABELS: Record<ReportFormat, string> = { pdf: 'PDF', docx: 'Word' };

export function keysOf<Key extends string>(table: Record<Key, unknown>): Key[] {
  return Object.keys(table).filter((key): key is Key => key in table);
}
