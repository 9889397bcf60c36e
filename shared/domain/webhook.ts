import { randomBytes } from 'node:crypto';
import { type Event, matchesPattern } from './events/catalogue.ts';
import { after, DAY, type Instant } from './time.ts';
import type { Stamped } from './versioned.ts';

export const WEBHOOK_FORMATS = ['json', 'slack', 'teams'] as const;

export interface Webhook extends Stamped {
  id: number;
  user_id: number;
  url: string;
  events: string[];
  project_id: number | null;
  format: (typeof WEBHOOK_FORMATS)[number];
  active: boolean;
  /** Readable, since every request is signed with it. */
  secret: string;
  /** The expiring key that it ends with, if such a key pointed it at its URL. */
  key: { id: number; user_id: number; expires_at: Instant } | null;
  /** The admin who gave it its URL, if that was not its owner. It ends when they stop being one. */
  set_by: number | null;
  /** Since when every attempt has failed. */
  failing_since: Instant | null;
}

const FAILS_FOR = 3 * DAY;

export const newWebhookSecret = (): string => `whsec_${randomBytes(32).toString('base64')}`;

const isActive = ({ active, key }: Webhook, now: Instant): boolean => active && (!key || now < key.expires_at);

export function wants(webhook: Webhook, { type, timestamp, data }: Event): boolean {
  return (
    webhook.created_at <= timestamp &&
    isActive(webhook, timestamp) &&
    (webhook.project_id === null || webhook.project_id === data.project.id) &&
    webhook.events.some((pattern) => matchesPattern(pattern, type))
  );
}

/** A status of `null` is no answer. */
export const isSuccess = (status: number | null): boolean => status !== null && status >= 200 && status < 300;

/** What some attempts, made side by side, mean for their webhook. */
export function afterAttempts(webhook: Webhook, statuses: (number | null)[], now: Instant) {
  const failing_since = statuses.some(isSuccess) ? null : (webhook.failing_since ?? now);
  const isGone = statuses.includes(410) || (failing_since !== null && after(failing_since, FAILS_FOR) <= now);
  return { failing_since, active: webhook.active && !isGone };
}
