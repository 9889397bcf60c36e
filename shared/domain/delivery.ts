import { randomUUID } from 'node:crypto';
import { type Event, eventId } from './events/catalogue.ts';
import { after, DAY, dayOf, HOUR, type Instant } from './time.ts';
import { nextVersion, type Versioned } from './versioned.ts';
import type { Webhook } from './webhook.ts';

/** One way to one user: a webhook of theirs, or their mailbox. */
export interface Channel {
  user_id: number;
  webhook_id: number;
}

/** The `webhook_id` of a mailbox. */
export const MAILBOX = 0;

export const mailboxOf = (user_id: number): Channel => ({ user_id, webhook_id: MAILBOX });

export const channelOf = ({ user_id, id }: Webhook): Channel => ({ user_id, webhook_id: id });

/** Sent like an event, but about a webhook itself. */
export interface Signal {
  id: string;
  type: 'ping' | 'webhook.disabled';
  timestamp: Instant;
  data: { webhook_id: number };
}

export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

/** One event on its way through one channel. */
export interface Delivery extends Channel, Versioned {
  /** It follows from the event and the channel, so an event that comes twice is delivered once. */
  id: string;
  event: Event | Signal;
  actor_id?: number;
  status: DeliveryStatus;
  attempts: number;
  response_status: number | null;
  /** When it is next tried, for as long as it is pending. */
  due_at: Instant | null;
  /** Its owner asked for the next attempt, which is then made even if the webhook is off. */
  by_hand?: boolean;
  in_digest?: boolean;
  created_at: Instant;
}

export const DELIVERIES_KEPT = 30 * DAY;
const TRIED_FOR = DAY;
const LONGEST_PAUSE = 4 * HOUR;
const DIGEST_TIME = 'T07:00:00.000Z';

export const isEvent = (event: Event | Signal): event is Event => 'project' in event.data;

/** By these, a list and an erasure choose among deliveries without opening them. */
export const marksOfDelivery = ({ status, event }: Delivery) => ({
  status,
  project_id: isEvent(event) ? event.data.project.id : 0,
});

export function newSignal(type: Signal['type'], webhook_id: number, now: Instant): Signal {
  return { id: eventId(now, randomUUID().slice(-12)), type, timestamp: now, data: { webhook_id } };
}

export function newDelivery({ user_id, webhook_id }: Channel, event: Event | Signal, now: Instant): Delivery {
  const untried = { version: 1, status: 'pending', attempts: 0, response_status: null } as const;
  return { ...untried, id: `${event.id}-${webhook_id}`, user_id, webhook_id, event, due_at: now, created_at: now };
}

/** For a delivery that is not to be tried, or not again. */
export const givenUp = (delivery: Delivery): Delivery => nextVersion(delivery, { status: 'failed', due_at: null });

export function delivered(delivery: Delivery, response_status: number | null = null): Delivery {
  const attempts = delivery.attempts + 1;
  return nextVersion(delivery, { status: 'delivered', due_at: null, attempts, response_status, by_hand: false });
}

/** Each pause is four times the last, and the last attempt comes a day after the first. */
export function failedOnce(delivery: Delivery, response_status: number | null, now: Instant, firstPauseMs: number) {
  const tried = { ...delivery, attempts: delivery.attempts + 1, response_status, by_hand: false };
  const leftMs = Date.parse(delivery.created_at) + TRIED_FOR - Date.parse(now);
  if (leftMs <= 0) return givenUp(tried);
  const pauseMs = Math.min(firstPauseMs * 4 ** delivery.attempts, LONGEST_PAUSE, leftMs);
  return nextVersion(tried, { due_at: after(now, pauseMs) });
}

export function keptForDigest(delivery: Delivery, now: Instant): Delivery {
  const today = dayOf(now) + DIGEST_TIME;
  return nextVersion(delivery, { in_digest: true, due_at: today > now ? today : after(today, DAY) });
}
