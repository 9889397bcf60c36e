import { webhookRoutes as routes } from '../../shared/contract/webhooks.ts';
import { mapped } from '../../shared/domain/collections.ts';
import { channelOf, type Delivery, newDelivery, newSignal } from '../../shared/domain/delivery.ts';
import { pageOf } from '../../shared/domain/paging.ts';
import { nextVersion } from '../../shared/domain/versioned.ts';
import { nudge } from '../../shared/events/nudge.ts';
import { handle } from '../../shared/http/handler.ts';
import { orNotFound } from '../../shared/http/targets/lookup.ts';
import { bestEffort } from '../../shared/runtime/log.ts';
import { type Actor, commitAs } from '../../shared/store/audit.ts';
import { deliveriesOn, deliveryWrites, findDelivery } from '../../shared/store/deliveries.ts';

const viewOf = (delivery: Delivery) => ({
  ...delivery,
  event_id: delivery.event.id,
  type: delivery.event.type,
  next_attempt_at: delivery.due_at,
});

async function sendByHand(actor: Actor, before: Delivery | undefined, delivery: Delivery) {
  const deed = {
    action: before ? 'webhook.retried' : 'webhook.tested',
    id: delivery.webhook_id,
    made: delivery.id,
  } as const;
  await commitAs(actor, deed, deliveryWrites(before, { ...delivery, by_hand: true }));
  await bestEffort('queue a delivery', nudge(delivery));
  return { data: viewOf(delivery) };
}

export const listDeliveries = handle(routes.listDeliveries, {
  async run({ target, query, now }) {
    const { data, ...totals } = await deliveriesOn(channelOf(target.webhook), query.status, pageOf(query), now);
    return { data: mapped(data, viewOf), ...totals };
  },
});

export const testWebhook = handle(routes.testWebhook, {
  run: ({ actor, target: { webhook }, now }) =>
    sendByHand(actor, undefined, newDelivery(channelOf(webhook), newSignal('ping', webhook.id, now), now)),

  async repeat({ target, now }, id) {
    return { data: viewOf(orNotFound('Delivery', await findDelivery(channelOf(target.webhook), id, now))) };
  },
});

export const retryDelivery = handle(routes.retryDelivery, {
  run: ({ actor, target: { delivery }, now }) =>
    sendByHand(actor, delivery, nextVersion(delivery, { status: 'pending', due_at: now })),

  repeat: ({ target }) => ({ data: viewOf(target.delivery) }),
});
