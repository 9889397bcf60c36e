import type { Counts } from '../domain/counts.ts';
import type { Channel } from '../domain/delivery.ts';
import type { Raised } from '../domain/events/raise.ts';
import type { FindingSummary, FindingText } from '../domain/finding.ts';
import type { JobRef } from '../domain/job.ts';
import type { Day, Instant } from '../domain/time.ts';
import type { Versioned } from '../domain/versioned.ts';

// The stored documents that are not simply one of the domain's things.

export interface Imported {
  /** The first number of the import that wrote it. It is hidden until that import's marker exists. */
  import_id?: number;
}

export const isShown = ({ import_id }: Imported, markers: Counts = {}): boolean =>
  import_id === undefined || import_id in markers;

/** A finding on its shelf: whole if its text is short, else with the version at which its text was stored apart. */
export interface FindingHead extends FindingSummary, Partial<FindingText>, Imported {
  text_version?: number;
}

export type StoredText = FindingText & { text_version: number };

/** The findings whose changed orders share one item. A reorder of a whole project is then one transaction. */
export const orderGroupOf = (number: number): number => Math.floor((number - 1) / 1000);

/** Orders that replace those that findings were created with, by number. The id breaks ties without another read. */
export interface Orders extends Versioned {
  moved: Record<number, [order: number, id: number]>;
}

export interface PendingImport extends Versioned {
  id: string;
  started_at: Instant;
  ranges: { pk: string; from: string; to: string }[];
}

export interface UnfinishedProject extends Versioned {
  uuid: string;
  started_at: Instant;
}

/** A job that is unfinished, or whose files are yet to be cleared away. */
export interface OpenJob extends JobRef {
  /** When the worker is next to look at it. */
  due_at: Instant;
  has_ended: boolean;
}

export interface OpenRetest extends Versioned {
  finding_uuid: string;
  retest_id: number;
}

/** Tells the schedule when to look at a finding's acceptance. */
export interface AcceptanceExpiry extends Versioned {
  finding_uuid: string;
  expires_on: Day;
}

/** What a request with an `Idempotency-Key` did. */
export interface Receipt extends Versioned {
  fingerprint: string;
  /** The id or uuid of the thing, or where the result of an import is. */
  made: string;
  expires_at: Instant;
}

export interface AuditEntry extends Versioned {
  /** The instant, then a suffix that keeps entries apart. */
  cursor: string;
  action: string;
  user_id: number;
  key_id: number | null;
  subject: { type: string; id: number | string | null };
  project_id: number | null;
  created_at: Instant;
  /** There until they have been announced. */
  events?: Raised[];
}

/** How far the sweep has searched the audit log for events that were not announced. */
export interface Bookmark extends Versioned {
  /** A cursor, or an instant. */
  read_to: string;
  /** The cursors of entries before it that keep failing. */
  stuck: string[];
}

/** Says that a delivery is pending, and when it falls due. */
export interface OutboxEntry extends Channel {
  id: string;
  due_at: Instant;
}

export interface ChannelState extends Versioned {
  /** Until when one function has the channel to itself. */
  held_until: Instant | null;
  /** Whether its receiver was slow at the last attempt. */
  slow: boolean;
  /** Until when a message on the queue for slow receivers is counted on. */
  forwarded_until: Instant | null;
  /** When a mailbox was last mailed about events. */
  mailed_at: Instant[];
}
