import type { FindingStatus, RemediationStage } from './finding.ts';

// What people read for a finding's states. Menus and charts list them in this order.

export const STATUS_LABELS: Record<FindingStatus, string> = {
  draft: 'Draft',
  'in-progress': 'In progress',
  done: 'Done',
};

export const STAGE_LABELS: Record<RemediationStage | 'not_started', string> = {
  completed: 'Fixed',
  partial: 'Partly fixed',
  in_progress: 'Being fixed',
  requested: 'Fix requested',
  not_started: 'Not started',
};
