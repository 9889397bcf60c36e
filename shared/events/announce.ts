import pMap from 'p-map';
import { viewerOf } from '../access/caller.ts';
import { asHeardBy } from '../access/hearing.ts';
import { groupBy } from '../domain/collections.ts';
import { channelOf, type Delivery, mailboxOf, newDelivery } from '../domain/delivery.ts';
import type { Committed } from '../domain/events/raise.ts';
import type { User } from '../domain/user.ts';
import { type Webhook, wants } from '../domain/webhook.ts';
import { bestEffort, describeError, logger } from '../runtime/log.ts';
import { saveDelivery } from '../store/deliveries.ts';
import { eventsAt } from '../store/events.ts';
import { findProjects } from '../store/projects.ts';
import { findUsers } from '../store/users.ts';
import { allWebhooks } from '../store/webhooks.ts';
import { addresseesOf } from './addressees.ts';
import { nudge } from './nudge.ts';

const PARALLEL = { concurrency: 16 };

async function listeners(): Promise<{ webhook: Webhook; owner: User }[]> {
  const webhooks = (await allWebhooks()).filter(({ active }) => active);
  const owners = await findUsers(webhooks.map(({ user_id }) => user_id));
  return webhooks.flatMap((webhook) => {
    const owner = owners.find(({ id }) => id === webhook.user_id);
    return owner ? [{ webhook, owner }] : [];
  });
}

async function deliveriesFor(events: Committed[], now: string): Promise<Delivery[]> {
  const uuids = events.map(({ data }) => data.project.uuid);
  const [listening, projects] = await Promise.all([listeners(), findProjects(uuids)]);

  async function ofEvent(event: Committed): Promise<Delivery[]> {
    const project = projects.find(({ uuid }) => uuid === event.data.project.uuid);
    if (!project) return [];
    const calls = listening.flatMap(({ webhook, owner }) => {
      const heard = asHeardBy(viewerOf(owner), project, event);
      return heard && wants(webhook, heard) ? [newDelivery(channelOf(webhook), heard, now)] : [];
    });
    const mails = (await addresseesOf(event, project)).flatMap((user) => {
      const heard = asHeardBy(viewerOf(user), project, event);
      return heard ? [{ ...newDelivery(mailboxOf(user.id), heard, now), actor_id: event.actor_id }] : [];
    });
    return [...calls, ...mails];
  }

  return (await pMap(events, ofEvent, PARALLEL)).flat();
}

async function announceTogether(cursors: string[]): Promise<void> {
  const { events, markAnnounced } = await eventsAt(cursors);
  if (events.length === 0) return;

  const deliveries = await deliveriesFor(events, new Date().toISOString());
  await pMap(deliveries, (delivery) => saveDelivery(undefined, delivery), PARALLEL);
  const channels = groupBy(deliveries, ({ user_id, webhook_id }) => `${user_id}/${webhook_id}`).values();
  await pMap(channels, ([first]) => bestEffort('queue a delivery', nudge(first)), PARALLEL);
  await markAnnounced();
}

/**
 * Turns the events of audit entries into deliveries. It is safe to repeat, also after a death at any point. A batch
 * that fails is tried again in halves, so a bad entry holds up no other. It returns the cursors of those that failed.
 */
export async function announce(cursors: string[]): Promise<string[]> {
  try {
    await announceTogether(cursors);
    return [];
  } catch (error) {
    if (cursors.length > 1) {
      const half = Math.ceil(cursors.length / 2);
      return (await Promise.all([announce(cursors.slice(0, half)), announce(cursors.slice(half))])).flat();
    }
    logger.error('Events not announced', { cursor: cursors[0], error: describeError(error) });
    return cursors;
  }
}
