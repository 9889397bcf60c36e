import { randomUUID } from 'node:crypto';
import type { DirectFile } from '../domain/direct-file.ts';
import type { Instant } from '../domain/time.ts';
import type { Versioned } from '../domain/versioned.ts';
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
  /** The subject's type, then what was done to it. */
  action: `${string}.${string}`;
  id: number | string | null;
  project_id?: number;
  /** What a repeat of the request is answered from, if not the subject. */
  made?: string;
}

export function auditEntry(actor: Actor, { action, id, project_id }: Deed): Write {
  const now = new Date().toISOString();
  const cursor = `${now}${randomUUID().slice(-12)}`;
  return put(AUDIT_ENTRY.at(cursor.slice(0, 7), cursor), {
    version: 1,
    cursor,
    action,
    user_id: actor.user_id,
    key_id: actor.key_id,
    subject: { type: action.slice(0, action.indexOf('.')), id },
    project_id: project_id ?? null,
    created_at: now,
  });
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
export function verbOf(before: Step | undefined, after: Step | undefined): string {
  if (!before) return 'created';
  if (!after || after.deleted_at) return 'deleted';
  return before.deleted_at ? 'restored' : 'updated';
}

function monthBefore(month: string): string {
  return new Date(Date.parse(month) - 1).toISOString().slice(0, 7);
}

/** The log from newest to oldest, starting after a cursor or else at the present. */
export async function* auditLog(
  before: string | undefined,
  now: Instant,
  pageSize?: number,
): AsyncIterable<AuditEntry> {
  const firstMonth = ((await read(INSTALLATION.at()))?.created_at ?? now).slice(0, 7);
  const start = before !== undefined && before < now ? before : now;
  for (let month = start.slice(0, 7); month >= firstMonth; month = monthBefore(month)) {
    const entries = AUDIT_ENTRY.between([month, '0'], [month, before ?? '~']);
    for await (const page of pages(entries, { descending: true, pageSize })) {
      yield* page.filter(({ cursor }) => cursor !== before);
    }
  }
}
