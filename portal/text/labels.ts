import type { RemediationStage } from '../../shared/domain/finding.ts';
import type { Level, Risk } from '../../shared/domain/levels.ts';
import type { ProjectStatus } from '../../shared/domain/project.ts';
import type { ReportFormat } from '../../shared/domain/report.ts';
import type { VERDICTS } from '../../shared/domain/retest.ts';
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
