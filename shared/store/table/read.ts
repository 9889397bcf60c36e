import { BatchGetItemCommand, GetItemCommand, QueryCommand, type QueryCommandOutput } from '@aws-sdk/client-dynamodb';
import { marshall, unmarshall } from '@aws-sdk/util-dynamodb';
import pMap from 'p-map';
import { chunksOf, collect, flattened } from '../../domain/collections.ts';
import { marshalled, patiently, table, tableName, untilProcessed } from './client.ts';
import { bare, contentOf, decode, type Item, type Key, nameOf, type Range, type RawRange } from './items.ts';

// Every read is strongly consistent: rights, uniqueness and lists all depend on them.

const BATCH_SIZE = 100;

export async function read<Doc>(key: Key<Doc>): Promise<Doc | undefined> {
  const input = marshalled({ TableName: tableName(), Key: bare(key), ConsistentRead: true });
  const { Item } = await patiently(() => table().send(new GetItemCommand(input)));
  return Item && decode(key, unmarshall(Item));
}

async function readBatch(keys: Key[]): Promise<Item[]> {
  const items: Item[] = [];
  const wanted = keys.map((key) => marshall(bare(key)));
  await untilProcessed(wanted, async (left) => {
    const input = { RequestItems: { [tableName()]: { Keys: left, ConsistentRead: true } } };
    const { Responses, UnprocessedKeys } = await table().send(new BatchGetItemCommand(input));
    for (const item of Responses?.[tableName()] ?? []) items.push(unmarshall(item));
    return UnprocessedKeys?.[tableName()]?.Keys ?? [];
  });
  return items;
}

type Docs<Keys extends readonly Key[]> = {
  -readonly [Index in keyof Keys]: Keys[Index] extends Key<infer Doc> ? Doc | undefined : never;
};

/** The documents in the order of their keys, with `undefined` where there is none. */
export async function readMany<const Keys extends readonly Key[]>(keys: Keys): Promise<Docs<Keys>> {
  const distinct = [...new Map(keys.map((key) => [nameOf(key), key])).values()];
  const items = (await pMap(chunksOf(distinct, BATCH_SIZE), readBatch, { concurrency: 8 })).flat();
  const byName = new Map(items.map((item) => [nameOf(item), item]));
  const open = async (key: Key) => {
    const item = byName.get(nameOf(key));
    return [nameOf(key), item && (await decode(key, item))] as const;
  };
  const docs = new Map(await Promise.all(distinct.map(open)));
  return keys.map((key) => docs.get(nameOf(key))) as Docs<Keys>;
}

export interface QueryOptions {
  descending?: boolean;
  /** How many items to read at a time, for a reader who may stop early. */
  pageSize?: number;
}

function conditionOf(range: RawRange) {
  const where = (condition: string, values: object) => ({
    KeyConditionExpression: `pk = :pk${condition}`,
    ExpressionAttributeValues: { ':pk': range.pk, ...values },
  });
  if ('from' in range) return where(' AND sk BETWEEN :from AND :to', { ':from': range.from, ':to': range.to });
  return range.prefix ? where(' AND begins_with(sk, :prefix)', { ':prefix': range.prefix }) : where('', {});
}

/** A page may be empty, and yet not the last. */
export async function* itemPages(range: RawRange, { descending, pageSize }: QueryOptions = {}): AsyncIterable<Item[]> {
  const input = {
    TableName: tableName(),
    ...marshalled(conditionOf(range)),
    ConsistentRead: true,
    ScanIndexForward: !descending,
    Limit: pageSize,
  };
  let start: QueryCommandOutput['LastEvaluatedKey'];
  do {
    const page = await patiently(() => table().send(new QueryCommand({ ...input, ExclusiveStartKey: start })));
    yield page.Items?.map((item) => unmarshall(item)) ?? [];
    start = page.LastEvaluatedKey;
  } while (start);
}

export async function* pages<Doc>(range: Range<Doc>, options?: QueryOptions): AsyncIterable<Doc[]> {
  for await (const items of itemPages(range, options))
    yield await Promise.all(items.map((item) => decode(range, item)));
}

export const query = <Doc>(range: Range<Doc>, options?: QueryOptions): Promise<Doc[]> =>
  collect(flattened(pages(range, options)));

/** Reads a range of mixed items at once. The result then answers like `read`, for any key in the range. */
export async function snapshot(range: RawRange) {
  const items = await collect(flattened(itemPages(range)));
  const load = async (item: Item) =>
    [item.sk, { content: await contentOf(item), format: Number(item.format) }] as const;
  const stored = new Map(await Promise.all(items.map(load)));
  return {
    keys: items.map(({ sk }) => ({ pk: range.pk, sk: String(sk) })),
    get<Doc>({ sk, shape }: Key<Doc>): Doc | undefined {
      const found = stored.get(sk);
      return found && shape.open(found.content, found.format);
    },
  };
}
