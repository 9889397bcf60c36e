import type { Finding, FindingSummary } from './finding.ts';
import { FIELD_NAMES } from './finding-fields.ts';
import { byteLength, cutToBytes } from './text.ts';
import type { Instant } from './time.ts';

export const HISTORY_ACTIONS = ['created', 'updated', 'deleted', 'restored'] as const;

interface Change {
  from: unknown;
  to: unknown;
  truncated?: true;
}

export interface HistoryEntry {
  action: (typeof HISTORY_ACTIONS)[number];
  user_id: number;
  changes: Record<string, Change>;
  created_at: Instant;
}

const RECORDED = [...FIELD_NAMES, 'review_state', 'reviewer', 'acceptance'] as const;

const VALUE_BYTES = 10_000;

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
const isLong = (value: unknown) => byteLength(asText(value)) > VALUE_BYTES;

/** A long list or map is kept as the start of its JSON text. */
const cut = (value: unknown) => (isLong(value) ? cutToBytes(asText(value), VALUE_BYTES) : value);

export const changedFields = (before: Partial<Finding>, after: Partial<Finding>) =>
  RECORDED.filter(
    (name) => before[name] !== after[name] && JSON.stringify(before[name]) !== JSON.stringify(after[name]),
  );

function changesBetween(before: Partial<Finding>, after: Partial<Finding>): Record<string, Change> {
  const changes: Record<string, Change> = {};
  for (const field of changedFields(before, after)) {
    const [from, to] = [before[field], after[field]];
    changes[field] = isLong(from) || isLong(to) ? { from: cut(from), to: cut(to), truncated: true } : { from, to };
  }
  return changes;
}

/** The entry for one step of a finding, or none if nothing changed. */
export function historyOf(
  before: FindingSummary,
  after: FindingSummary,
  userId: number,
  at: Instant,
): HistoryEntry | undefined {
  const entry = { user_id: userId, changes: changesBetween(before, after), created_at: at };
  if (before.deleted_at !== after.deleted_at) return { ...entry, action: after.deleted_at ? 'deleted' : 'restored' };
  return Object.keys(entry.changes).length > 0 ? { ...entry, action: 'updated' } : undefined;
}

/** The first entry follows from the finding itself, so neither a create nor an import has to write it. */
export function creationOf(finding: FindingSummary): HistoryEntry {
  return { action: 'created', user_id: finding.author.id, changes: {}, created_at: finding.created_at };
}
