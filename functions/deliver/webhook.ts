import {
  type Channel,
  type Delivery,
  delivered,
  failedOnce,
  givenUp,
  mailboxOf,
  newDelivery,
  newSignal,
} from '../../shared/domain/delivery.ts';
import { nextVersion, revise } from '../../shared/domain/versioned.ts';
import { afterAttempts, isSuccess, type Webhook } from '../../shared/domain/webhook.ts';
import { nudge } from '../../shared/events/nudge.ts';
import { stillAudible } from '../../shared/events/still-audible.ts';
import { callOut } from '../../shared/outbound/call-out.ts';
import { bestEffort, describeError, logger } from '../../shared/runtime/log.ts';
import { setting } from '../../shared/runtime/settings.ts';
import { waitMs } from '../../shared/runtime/waits.ts';
import { deliveryWrites, saveDelivery } from '../../shared/store/deliveries.ts';
import { retryWhileStale } from '../../shared/store/table/retry.ts';
import { findUser } from '../../shared/store/users.ts';
import { disableWebhook, findWebhook, hasEnded, noteOnWebhook } from '../../shared/store/webhooks.ts';
import type { Lease } from './lease.ts';
import { signedRequest } from './request.ts';

/** The receiver's status, or `null` if it gave none in time. A URL may be a secret, so it is never logged. */
async function call(webhook: Webhook, delivery: Delivery): Promise<number | null> {
  const request = signedRequest(webhook, delivery, setting('publicUrl'), Date.now());
  try {
    const answer = await callOut(webhook.url, { method: 'POST', ...request, timeoutMs: waitMs('receiver') });
    answer.destroy();
    return answer.statusCode ?? null;
  } catch (error) {
    logger.info('Receiver not reached', { webhook_id: webhook.id, error: describeError(error) });
    return null;
  }
}

async function attempt(webhook: Webhook, delivery: Delivery) {
  const start = Date.now();
  const status = await call(webhook, delivery);
  const isSlow = Date.now() - start > waitMs('slowReceiver');
  const next = isSuccess(status)
    ? delivered(delivery, status)
    : failedOnce(delivery, status, new Date().toISOString(), waitMs('redeliver'));
  await saveDelivery(delivery, next);
  return { status, isSlow };
}

/** Keeps track of a run of failures, and turns the webhook off when its receiver is gone. */
async function noteAnswers(called: Webhook, statuses: (number | null)[]): Promise<void> {
  const webhook = await findWebhook(called.user_id, called.id);
  if (webhook?.url !== called.url) return;
  const now = new Date().toISOString();
  const changes = afterAttempts(webhook, statuses, now);
  if (changes.active === webhook.active) {
    if (changes.failing_since !== webhook.failing_since) await noteOnWebhook(nextVersion(webhook, changes));
    return;
  }
  const mailbox = mailboxOf(webhook.user_id);
  const notice = newDelivery(mailbox, newSignal('webhook.disabled', webhook.id, now), now);
  await disableWebhook(revise(webhook, changes, now), deliveryWrites(undefined, notice));
  await bestEffort('queue a mail', nudge(mailbox));
}

/** Makes one attempt at each delivery, side by side, if its owner may still hear it. */
export async function webhookRound({ user_id, webhook_id }: Channel, due: Delivery[], lease: Lease): Promise<void> {
  const [webhook, owner] = await Promise.all([findWebhook(user_id, webhook_id), findUser(user_id)]);
  const isOpen = webhook && !(await hasEnded(webhook, new Date().toISOString()));
  const { audible } = await stillAudible(owner, due);
  const sendable = audible.filter(({ by_hand }) => isOpen && (webhook.active || by_hand));
  await Promise.all(due.filter((one) => !sendable.includes(one)).map((one) => saveDelivery(one, givenUp(one))));
  if (!webhook || sendable.length === 0) return;

  const results = await Promise.all(sendable.map((delivery) => attempt(webhook, delivery)));
  lease.state.slow = results.some(({ isSlow }) => isSlow);
  const statuses = results.map(({ status }) => status);
  const isAllWell = webhook.failing_since === null && statuses.every(isSuccess);
  if (!isAllWell) await retryWhileStale(() => noteAnswers(webhook, statuses));
}
