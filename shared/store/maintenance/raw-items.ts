import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { DynamoDBDocumentClient, GetCommand, ScanCommand } from '@aws-sdk/lib-dynamodb';
import * as z from 'zod';
import { lazy } from '../../runtime/lazy.ts';
import { CLIENT_OPTIONS, patiently, tableName } from '../table/client.ts';
import { bare, type Item, type RawKey } from '../table/items.ts';

const table = lazy(() => DynamoDBDocumentClient.from(new DynamoDBClient(CLIENT_OPTIONS)));

/** An item exactly as it is stored. It holds only text and numbers, so JSON carries it without loss. */
export const RawItem = z.object({ pk: z.string(), sk: z.string() }).catchall(z.union([z.string(), z.number()]));
export type RawItem = z.infer<typeof RawItem>;

/** The whole table, a page at a time. It is no snapshot: each item is as it was when its page was read. */
export async function* scanTable(): AsyncIterable<RawItem[]> {
  const input = { TableName: tableName(), ConsistentRead: true };
  let start: Item | undefined;
  do {
    const page = await patiently(() => table().send(new ScanCommand({ ...input, ExclusiveStartKey: start })));
    yield RawItem.array().parse(page.Items ?? []);
    start = page.LastEvaluatedKey;
  } while (start);
}

export async function readRaw(key: RawKey): Promise<RawItem | undefined> {
  const input = { TableName: tableName(), Key: bare(key), ConsistentRead: true };
  const { Item } = await patiently(() => table().send(new GetCommand(input)));
  return RawItem.optional().parse(Item);
}
