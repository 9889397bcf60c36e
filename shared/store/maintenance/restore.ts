import { flattened, type Stream } from '../../domain/collections.ts';
import { conflict } from '../../domain/failure.ts';
import type { Instant } from '../../domain/time.ts';
import type { MailedToken, User } from '../../domain/user.ts';
import type { Webhook } from '../../domain/webhook.ts';
import { kindOf } from '../all-kinds.ts';
import { auditLog } from '../audit.ts';
import type { AuditEntry } from '../documents.ts';
import { AUDIT_ENTRY, NAMES, RESTORE_NOTE, USER, WEBHOOK } from '../kinds.ts';
import { putRaw, removeKeys } from '../table/bulk.ts';
import { commit } from '../table/commit.ts';
import { read } from '../table/read.ts';
import { put } from '../table/writes.ts';
import { type RawItem, scanTable } from './raw-items.ts';
import { type Recount, recount } from './recount.ts';

async function holdsData(): Promise<boolean> {
  let users = 0;
  for await (const item of flattened(scanTable())) {
    const kind = kindOf(item);
    if (kind === USER) users += 1;
    const isFirstData = kind === NAMES ? item.version === 1 : kind?.firstData;
    if (!isFirstData || users > 1) return true;
  }
  return false;
}

/** Whether anyone has written with a key. `bootstrap` has none. */
async function wasUsedSince(start: Instant, now: Instant): Promise<boolean> {
  for await (const { created_at, key_id } of auditLog(undefined, now, 100)) {
    if (created_at < start) break;
    if (key_id !== null) return true;
  }
  return false;
}

/** Empties a table that holds nothing worth keeping, and refuses any other. */
async function claimTable(now: Instant): Promise<void> {
  const note = await read(RESTORE_NOTE.at());
  if (note ? await wasUsedSince(note.started_at, now) : await holdsData()) {
    throw conflict('The target holds data. Restore into a new stage, or a new data folder.');
  }
  await commit([put(RESTORE_NOTE.at(), { version: (note?.version ?? 0) + 1, started_at: now })]);
  for await (const page of scanTable()) await removeKeys(page.filter((item) => kindOf(item) !== RESTORE_NOTE));
}

const voided = <Token extends MailedToken>(token: Token): Token => ({ ...token, hash: null });

function withVoidTokens(item: RawItem): RawItem {
  const user: User = JSON.parse(String(item.doc));
  const tokens = { invitation: user.invitation && voided(user.invitation), sign_ins: user.sign_ins.map(voided) };
  return { ...item, doc: JSON.stringify({ ...user, ...tokens }) };
}

/** A restore announces nothing, not even what was still to be announced when its backup was made. */
function withoutEvents({ events, ...item }: RawItem): RawItem {
  const { events: _, ...entry }: AuditEntry = JSON.parse(String(item.doc));
  return { ...item, doc: JSON.stringify(entry) };
}

function turnedOff(item: RawItem): RawItem {
  const webhook: Webhook = JSON.parse(String(item.doc));
  return { ...item, doc: JSON.stringify({ ...webhook, active: false }) };
}

function asRestored(item: RawItem, { revokeKeys }: RestoreOptions): RawItem {
  const kind = kindOf(item);
  if (kind === AUDIT_ENTRY && item.events) return withoutEvents(item);
  return kind === WEBHOOK && revokeKeys ? turnedOff(item) : item;
}

const isUser = (item: RawItem) => kindOf(item) === USER;

const givesAccess = (item: RawItem) => isUser(item) || kindOf(item)?.access;

export interface RestoreOptions {
  revokeKeys: boolean;
  now: Instant;
  onRecount?(itemsRead: number): void;
}

/** `pages` is first read once the table is claimed. Users and keys go in last, so nobody works on half the data. */
export async function restoreTable(pages: Stream<RawItem[]>, options: RestoreOptions): Promise<Recount> {
  await claimTable(options.now);
  const access: RawItem[] = [];
  for await (const page of pages) {
    access.push(...page.filter(givesAccess));
    await putRaw(page.filter((item) => !givesAccess(item)).map((item) => asRestored(item, options)));
  }
  await putRaw(options.revokeKeys ? access.filter(isUser).map(withVoidTokens) : access);

  const result = await recount({ repair: true, onProgress: options.onRecount });
  await removeKeys([RESTORE_NOTE.at()]);
  return result;
}
