import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { DynamoDBDocumentClient, paginateScan } from '@aws-sdk/lib-dynamodb';
import type { Channel } from '../../../shared/domain/delivery.ts';
import { lazy } from '../../../shared/runtime/lazy.ts';
import { dueOn, saveDelivery } from '../../../shared/store/deliveries.ts';
import { tableName } from '../../../shared/store/table/client.ts';
import { eventually } from '../../support/receiver.ts';

const table = lazy(() => DynamoDBDocumentClient.from(new DynamoDBClient()));

async function itemsWhere(FilterExpression: string, ExpressionAttributeValues?: object) {
  const input = { TableName: tableName(), ConsistentRead: true, FilterExpression, ExpressionAttributeValues };
  const items = [];
  for await (const { Items } of paginateScan({ client: table() }, input)) items.push(...Items);
  return items;
}

/** The audit entries that still carry events. */
export const unannounced = () => itemsWhere('attribute_exists(events)');

/** Waits until no delivery is due within a minute. */
export const delivered = (nudge?: () => Promise<unknown>) =>
  eventually('the deliveries', async () => {
    await nudge?.();
    const soon = new Date(Date.now() + 60_000).toISOString();
    const isClear = async () =>
      (await itemsWhere('begins_with(pk, :pk)', { ':pk': 'outbox/' })).every(
        ({ doc }) => JSON.parse(doc).due_at > soon,
      );
    // A scan is no snapshot, and may miss a delivery that is put off meanwhile.
    return (await isClear()) && isClear();
  });

/** Once this ends, whatever has not come will not. `nudge` is called before each look. */
export async function settle(nudge?: () => Promise<unknown>) {
  await eventually('the announcements', async () => {
    await nudge?.();
    return (await unannounced()).length === 0;
  });
  await delivered(nudge);
}

/** Makes every pending delivery of a channel due now, after `change` has been made to it. */
export async function bringForward(channel: Channel, change = {}) {
  for (const delivery of await dueOn(channel, '9999', 100)) {
    const due_at = new Date().toISOString();
    await saveDelivery(delivery, { ...delivery, ...change, version: delivery.version + 1, due_at });
  }
}
