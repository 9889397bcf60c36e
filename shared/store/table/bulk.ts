import { BatchWriteItemCommand, type WriteRequest } from '@aws-sdk/client-dynamodb';
import pMap from 'p-map';
import { chunksOf } from '../../domain/collections.ts';
import { marshalled, table, tableName, untilProcessed } from './client.ts';
import { encode, type Item, type Key, type RawKey, type RawRange } from './items.ts';
import { itemPages } from './read.ts';

export interface Row {
  key: Key;
  doc: object;
}

const BATCH_SIZE = 25;
const CONCURRENCY = 8;

function writeBatch(requests: WriteRequest[]): Promise<void> {
  return untilProcessed(requests, async (left) => {
    const { UnprocessedItems } = await table().send(
      new BatchWriteItemCommand({ RequestItems: { [tableName()]: left } }),
    );
    return UnprocessedItems?.[tableName()] ?? [];
  });
}

/** After a failure it starts no more batches, and waits for those under way, so that none lands after a clean-up. */
async function inBatches<T>(
  all: T[],
  toRequest: (one: T) => Promise<WriteRequest>,
  onWritten?: (count: number) => Promise<void>,
): Promise<void> {
  const errors: unknown[] = [];
  const write = async (batch: T[]) => {
    try {
      if (errors.length > 0) return;
      await writeBatch(await Promise.all(batch.map(toRequest)));
      await onWritten?.(batch.length);
    } catch (error) {
      errors.push(error);
    }
  };
  await pMap(chunksOf(all, BATCH_SIZE), write, { concurrency: CONCURRENCY });
  if (errors.length > 0) throw errors[0];
}

/** Writes new items, outside any transaction. */
export const putRows = (rows: Row[], onWritten?: (count: number) => Promise<void>): Promise<void> =>
  inBatches(
    rows,
    async ({ key, doc }) => ({ PutRequest: marshalled({ Item: { ...(await encode(key, doc)), version: 1 } }) }),
    onWritten,
  );

/** Writes items exactly as they are given, over whatever has their keys. */
export const putRaw = (items: Item[]): Promise<void> =>
  inBatches(items, async (Item) => ({ PutRequest: marshalled({ Item }) }));

export const removeKeys = (keys: (RawKey | Item)[]): Promise<void> =>
  inBatches(keys, async ({ pk, sk }) => ({ DeleteRequest: marshalled({ Key: { pk, sk } }) }));

/** Returns how many items there were. */
export async function removeRange(range: RawRange): Promise<number> {
  let count = 0;
  for await (const items of itemPages(range)) {
    await removeKeys(items);
    count += items.length;
  }
  return count;
}
