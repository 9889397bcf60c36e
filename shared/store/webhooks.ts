import { invalid } from '../domain/failure.ts';
import { LIMITS } from '../domain/limits.ts';
import type { Instant } from '../domain/time.ts';
import type { Webhook } from '../domain/webhook.ts';
import { type Actor, commitAs, SCHEDULE } from './audit.ts';
import { reserveIds } from './ids.ts';
import { API_KEY, WEBHOOK, WEBHOOK_TURN } from './kinds.ts';
import { commit } from './table/commit.ts';
import { query, read } from './table/read.ts';
import { put, remove, type Write } from './table/writes.ts';
import { findUser } from './users.ts';

const keyOf = ({ user_id, id }: Webhook) => WEBHOOK.at(user_id, id);

/** Those of removed users too. */
export const allWebhooks = (): Promise<Webhook[]> => query(WEBHOOK.under());

export const webhooksOf = (userId: number): Promise<Webhook[]> => query(WEBHOOK.under(userId));

export const findWebhook = (userId: number, id: number) => read(WEBHOOK.at(userId, id));

/** Whether the key that it ends with has expired or been revoked, or the admin who gave it its URL has left. */
export async function hasEnded({ key, set_by }: Webhook, now: Instant): Promise<boolean> {
  if (set_by !== null && (await findUser(set_by))?.type !== 'admin') return true;
  return key !== null && (key.expires_at <= now || !(await read(API_KEY.at(key.user_id, key.id))));
}

/** The turn is read before the count, so of two that are made at once, one counts again. */
export async function addWebhook(actor: Actor, given: Omit<Webhook, 'id'>): Promise<Webhook> {
  const turnKey = WEBHOOK_TURN.at(given.user_id);
  const turn = (await read(turnKey))?.version ?? 0;
  if ((await webhooksOf(given.user_id)).length >= LIMITS.webhooksOfUser) {
    throw invalid('webhooks', `A user must not have more than ${LIMITS.webhooksOfUser} webhooks.`);
  }
  const webhook = { ...given, id: await reserveIds('webhook') };
  await commitAs(actor, { action: 'webhook.created', id: webhook.id }, [
    put(keyOf(webhook), webhook),
    put(turnKey, { version: turn + 1 }),
  ]);
  return webhook;
}

export const saveWebhook = (actor: Actor, webhook: Webhook): Promise<void> =>
  commitAs(actor, { action: 'webhook.updated', id: webhook.id }, [put(keyOf(webhook), webhook)]);

/** Its deliveries stay until they expire, but nothing leads to them. */
export const removeWebhook = (actor: Actor, webhook: Webhook): Promise<void> =>
  commitAs(actor, { action: 'webhook.deleted', id: webhook.id }, [remove(keyOf(webhook), webhook)]);

/** For how its receiver has been answering, which is no deed of anyone's. */
export const noteOnWebhook = (webhook: Webhook): Promise<void> => commit([put(keyOf(webhook), webhook)]);

export const disableWebhook = (webhook: Webhook, along: Write[]): Promise<void> =>
  commitAs(SCHEDULE, { action: 'webhook.disabled', id: webhook.id }, [put(keyOf(webhook), webhook), ...along]);
