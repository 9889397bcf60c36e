import { pick } from './collections.ts';
import { invalid } from './failure.ts';
import {
  blanksOf,
  FIELD_NAMES,
  type FieldName,
  type FieldWith,
  fieldsWithout,
  type TextField,
} from './finding-fields.ts';
import type { FreeMap } from './free-map.ts';
import type { Rating } from './levels.ts';
import { inDigits, LIMITS } from './limits.ts';
import type { ScanSource } from './scan-source.ts';
import { jsonBytes } from './text.ts';
import { after, DAY, type Day, type Instant } from './time.ts';
import type { Person } from './user.ts';
import type { Stamped } from './versioned.ts';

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
export interface FindingContent extends Rating, Record<TextField, string | null> {
  title: string;
  cvss: string | null;
  cvss_score: number | null;
  categories: number[];
  extra_fields: FreeMap;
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
export type FindingText = Pick<Finding, Exclude<FieldName, FieldWith<'listed'>>>;

export const UNLISTED_FIELDS = fieldsWithout('listed');

export type FindingSummary = Omit<Finding, keyof FindingText>;

export const BLANK_FINDING = blanksOf(FIELD_NAMES) satisfies Partial<FindingContent>;

/** Whether a client may see a finding with this status. Every list, count, report and event asks here. */
export const isReleased = ({ status }: Pick<Finding, 'status'>): boolean => status !== 'draft';

const RESTORABLE_FOR = 30 * DAY;

export function isRestorable({ deleted_at }: FindingSummary, now: Instant): boolean {
  return deleted_at === null || now < after(deleted_at, RESTORABLE_FOR);
}

export function isOverdue({ due_date, remediation_stage }: FindingSummary, today: Day): boolean {
  return due_date !== null && due_date < today && remediation_stage !== 'completed';
}

export const contentOf = (finding: FindingContent): FindingContent => pick(finding, FIELD_NAMES);

export function assertFits(finding: FindingContent): void {
  if (jsonBytes(contentOf(finding)) > LIMITS.findingBytes) {
    throw invalid('finding', `A finding must not be larger than ${inDigits(LIMITS.findingBytes)} bytes as JSON.`);
  }
}

export function projectIsFull(field = 'project') {
  return invalid(field, `A project must not have more than ${inDigits(LIMITS.findingsPerProject)} findings.`);
}
