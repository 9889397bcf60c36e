import { isDeepStrictEqual } from 'node:util';
import { conflict, invalid } from './failure.ts';
import { BLANK_STATE, type Finding, type FindingDraft, type FindingSummary, isReleased } from './finding.ts';
import { fieldsWith } from './finding-fields.ts';
import { levelOf, RISKS, riskOf } from './levels.ts';
import type { Project } from './project.ts';
import type { SlaDays } from './settings.ts';
import { isStaffOnly } from './staff-only.ts';
import { after, DAY, dayOf, type Instant } from './time.ts';
import type { UserType } from './user.ts';

// The rules that every new finding and every change to one goes through, by whatever route it comes.

/** Who or what changes a finding. */
export type Changer = UserType | 'import' | 'schedule';

export interface Circumstances {
  project: Pick<Project, 'review_required'>;
  by: Changer;
  now: Instant;
  /** Needed only where `wantsDueDate` says so. */
  slaDays?: SlaDays | null;
}

/** Evidence is content too, though it is stored apart. */
export type Changes = Partial<Finding> & { evidence?: 'changed' };

const CONTENT = new Set<string>([...fieldsWith('content'), 'evidence']);

/** What a reviewer has approved, a client can read, so only someone who could have approved it may change it. */
export const isLocked = (finding: Pick<Finding, 'status'>, { project, by }: Omit<Circumstances, 'now'>): boolean =>
  project.review_required && isReleased(finding) && (by === 'pentester' || by === 'import');

export function wantsDueDate(before: Pick<Finding, 'status' | 'due_date'> | undefined, changes: Changes): boolean {
  const { status = 'draft', due_date = null } = { ...before, ...changes };
  return due_date === null && isReleased({ status }) && !(before && isReleased(before));
}

function assertReviewed({ project }: Circumstances, isApproval: boolean): void {
  if (project.review_required && !isApproval) {
    throw invalid('status', 'In this project a finding leaves draft only when a reviewer approves it.');
  }
}

function onRelease(finding: Pick<Finding, 'impact' | 'probability' | 'due_date' | 'released_at'>, at: Circumstances) {
  const days = at.slaDays?.[levelOf(riskOf(finding))];
  const due_date = finding.due_date ?? (days === undefined ? null : dayOf(after(at.now, days * DAY)));
  return { due_date, released_at: finding.released_at ?? at.now };
}

export function asCreated(draft: FindingDraft, circumstances: Circumstances) {
  // An imported row does not say when it was fixed.
  const isFixedNow = draft.remediation_stage === 'completed' && circumstances.by !== 'import';
  const finding = Object.assign({}, BLANK_STATE, draft, { fixed_at: isFixedNow ? circumstances.now : null });
  if (!isReleased(draft)) return finding;
  assertReviewed(circumstances, false);
  return Object.assign(finding, onRelease(finding, circumstances));
}

/** A value that is sent back as it is stored is no change. */
function changedNames(before: object, changes: object): string[] {
  const stored = new Map(Object.entries(before));
  return Object.entries(changes).flatMap(([name, value]) => (isDeepStrictEqual(stored.get(name), value) ? [] : name));
}

const rankOf = (finding: FindingSummary) => RISKS.indexOf(riskOf(finding));

/** The finding's next version, with all that follows from the changes. It throws where the project forbids them. */
export function asChanged<Stored extends FindingSummary>(
  before: Stored,
  changes: Changes,
  circumstances: Circumstances,
): Stored {
  const { evidence, ...fields } = changes;
  const next = { ...before, ...fields };
  const changed = changedNames(before, changes);
  const changesContent = changed.some((name) => CONTENT.has(name));
  const isApproval = fields.review_state === 'approved';

  if (changesContent && isReleased(next) && isLocked(before, circumstances)) {
    throw conflict('This finding has been reviewed and released. Put it back to draft to change it.');
  }
  if (isReleased(next) && !isReleased(before)) {
    assertReviewed(circumstances, isApproval);
    Object.assign(next, onRelease(next, circumstances));
  }
  const isWithdrawn = isReleased(before) && !isReleased(next);
  if (next.review_state === 'approved' && !isApproval && (changesContent || isWithdrawn)) {
    Object.assign(next, { review_state: null, reviewer: null, review_requester: null });
  }
  if (next.remediation_stage === 'completed' && before.remediation_stage !== 'completed') {
    next.fixed_at = circumstances.now;
  }
  if (rankOf(next) > rankOf(before)) next.acceptance = null;

  next.version += 1;
  const isSeenByClient = changed.some((name) => name !== 'evidence' && !isStaffOnly(name));
  return isSeenByClient ? { ...next, updated_at: circumstances.now, client_version: before.client_version + 1 } : next;
}
