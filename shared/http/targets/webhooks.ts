import { seesWebhook } from '../../access/policy.ts';
import { stillAudible } from '../../events/still-audible.ts';
import { findDelivery } from '../../store/deliveries.ts';
import { findUser } from '../../store/users.ts';
import { allWebhooks, findWebhook } from '../../store/webhooks.ts';
import { byId, type Lookup, orNotFound } from './lookup.ts';

async function webhook({ caller, params }: Lookup) {
  // Its key starts with its owner, so only an admin who asks for another's has to search.
  const find = async (id: number) =>
    (await findWebhook(caller.id, id)) ??
    (caller.type === 'admin' ? (await allWebhooks()).find((other) => other.id === id) : undefined);
  return { webhook: orNotFound('Webhook', await byId(params.webhook_id, find), (found) => seesWebhook(caller, found)) };
}

export const WEBHOOK_TARGETS = {
  webhook,

  /** Only one that the webhook's owner may still hear. */
  async delivery(lookup: Lookup) {
    const target = await webhook(lookup);
    const { user_id, id: webhook_id } = target.webhook;
    const { delivery_id = '' } = lookup.params;
    const found =
      /^[\w-]{1,100}$/.test(delivery_id) && (await findDelivery({ user_id, webhook_id }, delivery_id, lookup.now));
    const { audible } = await stillAudible(await findUser(user_id), found ? [found] : []);
    return { ...target, delivery: orNotFound('Delivery', audible[0]) };
  },
};
