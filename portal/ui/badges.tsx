import type { ComponentChildren } from 'preact';
import type { Risk } from '../../shared/domain/levels.ts';
import type { FindingItem, Project } from '../api/types.ts';
import { REVIEW_LABELS, STAGE_LABELS } from '../text/labels.ts';
import { Icon } from './icon.tsx';

export function Badge({ tone = 'neutral', children }: { tone?: string; children: ComponentChildren }) {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function RiskBadge({ risk }: { risk: Risk }) {
  return <Badge tone={risk}>{risk}</Badge>;
}

/** The remediation stage, unless the risk is accepted and so no fix is awaited. */
export function RemedyMark({ finding: { remediation_stage, acceptance } }: { finding: FindingItem }) {
  const stage = remediation_stage ?? 'not_started';
  if (acceptance && stage !== 'completed') return <Badge tone="accent">Risk accepted</Badge>;
  return (
    <span class="dotted" data-tone={stage}>
      {STAGE_LABELS[stage]}
    </span>
  );
}

export function OverdueBadge({ finding: { due_date, is_open } }: { finding: FindingItem }) {
  const today = new Date().toISOString().slice(0, 10);
  return is_open && due_date !== null && due_date < today ? <Badge tone="bad">Overdue</Badge> : null;
}

const REVIEW_TONES = { requested: 'in_progress', changes_requested: 'warning', approved: 'good' };

export function ReviewBadge({ finding: { review_state } }: { finding: FindingItem }) {
  return review_state && <Badge tone={REVIEW_TONES[review_state]}>{REVIEW_LABELS[review_state]}</Badge>;
}

/** Tells the findings of a follow-up apart. */
export function OriginBadge({ finding, project }: { finding: FindingItem; project: Project | undefined }) {
  if (finding.previous_finding) return <Badge>Carried over</Badge>;
  return project?.previous_project ? <Badge tone="accent">New</Badge> : null;
}

export function StaffOnlyBadge() {
  return (
    <Badge tone="warning">
      <Icon name="lock" /> Staff only
    </Badge>
  );
}
