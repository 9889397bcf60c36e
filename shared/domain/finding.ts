import { invalid } from './failure.ts';
import { inDigits, LIMITS } from './limits.ts';
import type { ScanSource } from './scan-source.ts';
import { jsonBytes } from './text.ts';
import { after, DAY, type Day, type Instant } from './time.ts';
import type { Person } from './user.ts';
import type { Stamped } from './versioned.ts';
import { BLANK_WRITE_UP, type WriteUp, writeUpOf } from './write-up.ts';

export const FINDING_STATUSES = ['draft', 'in-progress', 'done'] as const;
export type FindingStatus = (typeof FINDING_STATUSES)[number];

export const REMEDIATION_STAGES = ['requested', 'in_progress', 'completed', 'partial'] as const;
export type RemediationStage = (typeof REMEDIATION_STAGES)[number];

export interface AffectedHost {
  endpoint: string;
  port: number | null;
  protocol: string | null;
  description: string | null;
}

/** All of a finding that a user writes. */
export interface FindingContent extends WriteUp {
  http_excerpts: string | null;
  affected_hosts: AffectedHost[];
  status: FindingStatus;
  remediation_stage: RemediationStage | null;
  due_date: Day | null;
}

export interface Finding extends FindingContent, Stamped {
  id: number;
  uuid: string;
  number: number;
  order: number;
  /** As they were called when they wrote it. */
  author: Person;
  template: { id: number; title: string } | null;
  /** The scanner rule that it was made from. */
  source: ScanSource | null;
  deleted_at: Instant | null;
}

export type FindingDraft = FindingContent & Partial<Pick<Finding, 'template' | 'source'>>;

/** The fields that lists do not show. */
export type FindingText = Pick<
  Finding,
  'poc' | 'risks' | 'remediation' | 'http_excerpts' | 'extra_fields' | 'affected_hosts' | 'categories'
>;

export type FindingSummary = Omit<Finding, keyof FindingText>;

export const BLANK_FINDING = {
  ...BLANK_WRITE_UP,
  http_excerpts: null,
  affected_hosts: [],
  status: 'draft',
  remediation_stage: null,
  due_date: null,
} satisfies Partial<FindingContent>;

export const CONTENT_FIELDS = [
  'title',
  'impact',
  'probability',
  ...Object.keys(BLANK_FINDING),
] as (keyof FindingContent)[];

const RESTORABLE_FOR = 30 * DAY;

export function isRestorable({ deleted_at }: FindingSummary, now: Instant): boolean {
  return deleted_at === null || now < after(deleted_at, RESTORABLE_FOR);
}

export function isOverdue({ due_date, remediation_stage }: FindingSummary, today: Day): boolean {
  return due_date !== null && due_date < today && remediation_stage !== 'completed';
}

export function contentOf(finding: FindingContent): FindingContent {
  const { http_excerpts, affected_hosts, status, remediation_stage, due_date } = finding;
  return { ...writeUpOf(finding), http_excerpts, affected_hosts, status, remediation_stage, due_date };
}

export function assertFits(finding: FindingContent): void {
  if (jsonBytes(contentOf(finding)) > LIMITS.findingBytes) {
    throw invalid('finding', `A finding must not be larger than ${inDigits(LIMITS.findingBytes)} bytes as JSON.`);
  }
}

export function projectIsFull(field = 'project') {
  return invalid(field, `A project must not have more than ${inDigits(LIMITS.findingsPerProject)} findings.`);
}
