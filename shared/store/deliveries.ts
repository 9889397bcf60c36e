import pMap from 'p-map';
import { isPresent, pick } from '../domain/collections.ts';
import { type Channel, DELIVERIES_KEPT, type Delivery, type DeliveryStatus } from '../domain/delivery.ts';
import type { Page } from '../domain/paging.ts';
import { after, type Instant } from '../domain/time.ts';
import type { OutboxEntry } from './documents.ts';
import { DELIVERY, OUTBOX, USER } from './kinds.ts';
import { TABLE_SCHEMA } from './schema.ts';
import { removeKeys } from './table/bulk.ts';
import { commitUnlessStale } from './table/commit-unless-stale.ts';
import type { Item, Range } from './table/items.ts';
import { queryPage } from './table/paged.ts';
import { itemPages, pages, query, read, readMany } from './table/read.ts';
import { put, remove, set, type Write } from './table/writes.ts';

// A pending delivery also has an entry in the outbox, where a channel's entries lie in the order in which they fall due.

const OUTBOX_SHARDS = 4;
const HIGHEST_ID = 999_999_999_999;

const keyOf = ({ user_id, webhook_id }: Channel, id: string) => DELIVERY.at(user_id, webhook_id, id);

const placeOf = ({ user_id, webhook_id }: Channel) =>
  [(user_id + webhook_id) % OUTBOX_SHARDS, user_id, webhook_id] as const;

const outboxKey = (entry: OutboxEntry) => OUTBOX.at(...placeOf(entry), `${entry.due_at}/${entry.id}`);

const entriesOf = (delivery: Delivery | undefined): OutboxEntry[] =>
  delivery?.due_at ? [{ ...pick(delivery, ['user_id', 'webhook_id', 'id']), due_at: delivery.due_at }] : [];

const expiryOf = ({ created_at }: Delivery) => after(created_at, DELIVERIES_KEPT);

export function deliveryWrites(before: Delivery | undefined, next: Delivery): Write[] {
  const own = put(keyOf(next, next.id), next, { expires: expiryOf(next) });
  if (before?.due_at === next.due_at) return [own];
  return [
    own,
    ...entriesOf(before).map((entry) => remove(outboxKey(entry))),
    ...entriesOf(next).map((entry) => set(outboxKey(entry), entry)),
  ];
}

/** It changes nothing if the delivery has been made before, or has been retried by hand or erased meanwhile. */
export const saveDelivery = (before: Delivery | undefined, next: Delivery): Promise<boolean> =>
  commitUnlessStale(deliveryWrites(before, next));

export async function findDelivery(channel: Channel, id: string, now: Instant): Promise<Delivery | undefined> {
  const found = await read(keyOf(channel, id));
  return found && now < expiryOf(found) ? found : undefined;
}

/** Newest first. */
export function deliveriesOn(
  { user_id, webhook_id }: Channel,
  status: DeliveryStatus | undefined,
  page: Page | undefined,
  now: Instant,
) {
  const isKept = (item: Item) => Number(item[TABLE_SCHEMA.timeToLive]) * 1000 > Date.parse(now);
  const keep = (item: Item) => isKept(item) && (status === undefined || item.status === status);
  return queryPage(DELIVERY.under(user_id, webhook_id), page, { descending: true, keep });
}

async function firstIn(range: Range<OutboxEntry>, pageSize: number): Promise<OutboxEntry[]> {
  for await (const page of pages(range, { pageSize })) if (page.length > 0) return page;
  return [];
}

export async function nextDueOn(channel: Channel): Promise<Instant | undefined> {
  return (await firstIn(OUTBOX.under(...placeOf(channel)), 1))[0]?.due_at;
}

/** The deliveries that have waited longest. It clears away entries whose deliveries are gone. */
export async function dueOn(channel: Channel, now: Instant, most: number): Promise<Delivery[]> {
  const entries = await firstIn(OUTBOX.between([...placeOf(channel), '0'], [...placeOf(channel), `${now}~`]), most);
  const found = await readMany(entries.map(({ id }) => keyOf(channel, id)));
  const due = entries.map(({ due_at }, index) => (found[index]?.due_at === due_at ? found[index] : undefined));
  await removeKeys(entries.filter((_, index) => !due[index]).map(outboxKey));
  return due.filter(isPresent);
}

/** It reads one entry for each channel, however many are waiting there. */
export async function* channelsWithDue(now: Instant): AsyncIterable<Channel> {
  for (let shard = 0; shard < OUTBOX_SHARDS; shard += 1) {
    const firstAfter = ({ user_id, webhook_id }: Channel) =>
      firstIn(OUTBOX.between([shard, user_id, webhook_id, '~'], [shard, HIGHEST_ID, 0, '~']), 1);
    for (let [entry] = await firstAfter({ user_id: 0, webhook_id: 0 }); entry; [entry] = await firstAfter(entry)) {
      if (entry.due_at <= now) yield { user_id: entry.user_id, webhook_id: entry.webhook_id };
    }
  }
}

/** Deliveries lie with those who hear them, so every user's are looked through. */
export async function eraseDeliveriesAbout(projectIds: number[]): Promise<void> {
  if (projectIds.length === 0) return;
  async function eraseOf({ id }: { id: number }): Promise<void> {
    for await (const items of itemPages(DELIVERY.under(id))) {
      await removeKeys(items.filter(({ project_id }) => projectIds.includes(Number(project_id))));
    }
  }
  await pMap(await query(USER.under()), eraseOf, { concurrency: 8 });
}
