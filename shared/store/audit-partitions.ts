import { type Instant, monthAfter, monthOf } from '../domain/time.ts';
import { AUDIT_ENTRY } from './kinds.ts';

// One partition takes 500 transactions a second, so a month's entries are spread over several, by their cursors.

const SHARDS = 8;

/** A cursor ends in a random hexadecimal digit. */
export function auditKey(cursor: string) {
  const shard = Number.parseInt(cursor.slice(-1), 16) % SHARDS;
  return AUDIT_ENTRY.at(`${monthOf(cursor)}/${shard}`, cursor);
}

/** The first release kept a month in one partition, named by the month alone. */
export const partitionsOf = (month: string): string[] => [
  month,
  ...Array.from({ length: SHARDS }, (_, shard) => `${month}/${shard}`),
];

/** Oldest first. */
export function monthsBetween(first: Instant, last: Instant): string[] {
  const months = [];
  for (let month = monthOf(first); month <= monthOf(last); month = monthAfter(month)) months.push(month);
  return months;
}
