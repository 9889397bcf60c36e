import { randomUUID } from 'node:crypto';
import type { AuditAction } from '../domain/audit-actions.ts';
import { filtered, flattened, mergedAll } from '../domain/collections.ts';
import type { DirectFile } from '../domain/direct-file.ts';
import type { Raised } from '../domain/events/raise.ts';
import type { Instant } from '../domain/time.ts';
import type { Versioned } from '../domain/versioned.ts';
import { auditKey, monthsBetween, partitionsOf } from './audit-partitions.ts';
import { fileUse } from './direct-files.ts';
import type { AuditEntry } from './documents.ts';
import { AUDIT_ENTRY, INSTALLATION } from './kinds.ts';
import { type Claim, receiptFor } from './receipts.ts';
import { commit } from './table/commit.ts';
import { pages, read } from './table/read.ts';
import { put, type Write } from './table/writes.ts';

/** Whom a write is on behalf of. */
export interface Actor {
  user_id: number;
  key_id: number | null;
  /** Set when the request has an `Idempotency-Key`. */
  claim?: Claim;
  /** Set when the request names a direct file, which its commit uses up. */
  usedFile?: DirectFile;
  /** Set when a job makes the request, and is to hear of its progress. */
  job_id?: string;
}

/** For what happens by itself, when its time has come. */
export const SCHEDULE: Actor = { user_id: 0, key_id: null };

/** Ids only: never a name, a title or a secret. */
export interface Deed {
  action: AuditAction;
  id: number | string | null;
  project_id?: number;
  /** What a repeat of the request is answered from, if not the subject. */
  made?: string;
  /** They commit with the entry, so none is lost, and none tells of a change that failed. */
  events?: Raised[];
}

/** It takes its time when the commit starts, since the sweep counts on an entry being stored soon after its time. */
export function auditEntry(actor: Actor, { action, id, project_id, events = [] }: Deed): Write {
  return {
    action(commitId) {
      const now = new Date().toISOString();
      const cursor = `${now}${randomUUID().slice(-12)}`;
      const entry = {
        version: 1,
        cursor,
        action,
        user_id: actor.user_id,
        key_id: actor.key_id,
        subject: { type: action.slice(0, action.indexOf('.')), id },
        project_id: project_id ?? null,
        created_at: now,
        events: events.length > 0 ? events : undefined,
      };
      return put(auditKey(cursor), entry).action(commitId);
    },
  };
}

/** Commits writes together with their audit entry, and with the receipt that makes the request safe to repeat. */
export function commitAs(actor: Actor, deed: Deed, writes: Write[] = []): Promise<void> {
  return commit([
    ...writes,
    auditEntry(actor, deed),
    ...receiptFor(actor, deed.made ?? String(deed.id)),
    ...fileUse(actor),
  ]);
}

type Step = Versioned & { deleted_at?: Instant | null };

/** The word for one step in a thing's life. */
export function verbOf(before: Step | undefined, after: Step | undefined): 'created' | 'updated' | 'deleted' {
  if (!before) return 'created';
  return !after || after.deleted_at ? 'deleted' : 'updated';
}

/** The same, for a thing that can come back. */
export const restorableVerbOf = (before: Step | undefined, after: Step) =>
  before?.deleted_at && !after.deleted_at ? 'restored' : verbOf(before, after);

/** The log from newest to oldest, starting after a cursor or else at the present. */
export async function* auditLog(
  before: string | undefined,
  now: Instant,
  pageSize?: number,
): AsyncIterable<AuditEntry> {
  const first = (await read(INSTALLATION.at()))?.created_at ?? now;
  const last = before !== undefined && before < now ? before : now;
  for (const month of monthsBetween(first, last).reverse()) {
    const partitions = partitionsOf(month).map((name) =>
      flattened(pages(AUDIT_ENTRY.between([name, '0'], [name, before ?? '~']), { descending: true, pageSize })),
    );
    const entries = mergedAll(partitions, (a, b) => (a.cursor > b.cursor ? -1 : 1));
    yield* filtered(entries, ({ cursor }) => cursor !== before);
  }
}
