import { pick } from './collections.ts';
import { invalid } from './failure.ts';
import {
  blanksOf,
  FIELD_NAMES,
  type FieldName,
  type FieldWith,
  fieldsWithout,
  STAFF_ONLY_STATE,
  type TextField,
} from './finding-fields.ts';
import type { FreeMap } from './free-map.ts';
import type { Rating } from './levels.ts';
import { inDigits, LIMITS } from './limits.ts';
import type { Named } from './names.ts';
import type { ReviewState } from './review.ts';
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
  reference: string | null;
  assignee_id: number | null;
}

/** A decision to live with a finding. */
export interface Acceptance {
  reason: string;
  expires_on: Day | null;
  user: Named;
  created_at: Instant;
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
  /** Counts only the changes that a client can see, and is their ETag. */
  client_version: number;
  assignee: Named | null;
  review_state: ReviewState | null;
  review_requester: Named | null;
  reviewer: Named | null;
  acceptance: Acceptance | null;
  released_at: Instant | null;
  fixed_at: Instant | null;
  /** The finding of an earlier project that it is a copy of. */
  previous_uuid: string | null;
  /** The merges that have brought it evidence. The evidence of any other is hidden. */
  merge_ids: number[];
}

/** What a new finding has beside its fields, and one from the first release too. */
export const BLANK_STATE = {
  ...STAFF_ONLY_STATE,
  template: null,
  source: null,
  deleted_at: null,
  client_version: 1,
  acceptance: null,
  released_at: null,
  fixed_at: null,
  previous_uuid: null,
  merge_ids: [],
} satisfies Partial<Finding>;

export type FindingDraft = FindingContent &
  Partial<Pick<Finding, 'template' | 'source' | 'assignee' | 'previous_uuid'>>;

/** The fields that lists do not show. */
export type FindingText = Pick<Finding, Exclude<FieldName, FieldWith<'listed'>>>;

export const UNLISTED_FIELDS = fieldsWithout('listed');

export type FindingSummary = Omit<Finding, keyof FindingText>;

export const BLANK_FINDING = blanksOf(FIELD_NAMES) satisfies Partial<FindingContent>;

/** Whether a client may see a finding with this status. Every list, count, report and event asks here. */
export const isReleased = ({ status }: Pick<Finding, 'status'>): boolean => status !== 'draft';

export const RELEASED_STATUSES = FINDING_STATUSES.filter((status) => isReleased({ status }));

const RESTORABLE_FOR = 30 * DAY;

export function isRestorable({ deleted_at }: FindingSummary, now: Instant): boolean {
  return deleted_at === null || now < after(deleted_at, RESTORABLE_FOR);
}

export const isOpen = ({ remediation_stage, acceptance }: FindingSummary): boolean =>
  remediation_stage !== 'completed' && acceptance === null;

export const isOverdue = (finding: FindingSummary, today: Day): boolean =>
  finding.due_date !== null && finding.due_date < today && isOpen(finding);

export const contentOf = (finding: FindingContent): FindingContent => pick(finding, FIELD_NAMES);

export function assertFits(finding: FindingContent): void {
  if (jsonBytes(contentOf(finding)) > LIMITS.findingBytes) {
    throw invalid('finding', `A finding must not be larger than ${inDigits(LIMITS.findingBytes)} bytes as JSON.`);
  }
}

export function projectIsFull(field = 'project') {
  return invalid(field, `A project must not have more than ${inDigits(LIMITS.findingsPerProject)} findings.`);
}
