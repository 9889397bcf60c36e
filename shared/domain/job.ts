import { after, DAY, HOUR, type Instant } from './time.ts';
import type { Versioned } from './versioned.ts';

export const JOB_KINDS = ['import', 'export', 'report', 'follow-up', 'purge'] as const;
export const JOB_STATUSES = ['queued', 'running', 'succeeded', 'failed'] as const;

export type JobKind = (typeof JOB_KINDS)[number];

/** An attempt that dies, or finds a service unavailable, is followed by another, up to this many in all. */
export const MOST_ATTEMPTS = 3;

export const JOB_LIFETIME = 7 * DAY;
const EXPORT_LIFETIME = HOUR;

/** What finds a job and its files. */
export interface JobRef {
  id: string;
  user_id: number;
  project_uuid: string | null;
}

/** A request that is answered later. It holds ids only: the request and its answer are files of the project. */
export interface Job extends JobRef, Versioned {
  kind: JobKind;
  status: (typeof JOB_STATUSES)[number];
  key_id: number;
  /** The method and declared path of its route. */
  endpoint: string;
  /** The idempotency key under which its work commits, so that only one attempt can. An export commits nothing. */
  claim: { keyHash: string; fingerprint: string };
  /** The status that its route answers with when all goes well. */
  success: number;
  attempts: number;
  created_at: Instant;
  /** `object` holds the answer, unless there was none to keep. */
  end: { at: Instant; status: number; object: string | null } | null;
}

export interface Progress {
  done: number;
  total: number;
}

export const refOf = ({ id, user_id, project_uuid }: JobRef): JobRef => ({ id, user_id, project_uuid });

export const expiryOf = ({ created_at }: Job): Instant => after(created_at, JOB_LIFETIME);

/** When the files that an ended job worked with are to go. */
export const tidyTime = ({ kind, status }: Job, endedAt: Instant): Instant =>
  kind === 'export' && status === 'succeeded' ? after(endedAt, EXPORT_LIFETIME) : endedAt;
