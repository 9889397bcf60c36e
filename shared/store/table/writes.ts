import type { TransactWriteCommandInput } from '@aws-sdk/lib-dynamodb';
import type { Counts } from '../../domain/counts.ts';
import type { Failure } from '../../domain/failure.ts';
import type { Instant } from '../../domain/time.ts';
import type { Versioned } from '../../domain/versioned.ts';
import { FORMAT, TABLE_SCHEMA } from '../schema.ts';
import { tableName } from './client.ts';
import { bare, encode, type Key, type RawKey } from './items.ts';

type Action = NonNullable<TransactWriteCommandInput['TransactItems']>[number];

/** One part of a commit. When its condition fails the operation starts again, unless `otherwise` gives the refusal. */
export interface Write {
  action(commitId: string): Action | Promise<Action>;
  otherwise?: Failure;
  /** An object that was stored for this write alone. */
  object?: string;
}

const on = (key: RawKey) => ({ TableName: tableName(), Key: bare(key) });

function when(expression: string, values?: Record<string, unknown>) {
  return {
    ConditionExpression: expression,
    ExpressionAttributeValues: values,
    ReturnValuesOnConditionCheckFailure: 'ALL_OLD',
  } as const;
}

const atVersion = (version: number) =>
  version === 0 ? when('attribute_not_exists(pk)') : when('version = :version', { ':version': version });

interface PutOptions {
  /** The version that must be stored now, or 0 for none. By default, the one before the document's. */
  over?: number;
  /** When DynamoDB may remove the item. It does so days late, so readers check for themselves. */
  expires?: Instant | null;
}

const lifetimeOf = (expires: PutOptions['expires']) =>
  expires ? { [TABLE_SCHEMA.timeToLive]: Math.ceil(Date.parse(expires) / 1000) } : {};

export function put<Doc extends Versioned>(
  key: Key<Doc>,
  doc: NoInfer<Doc>,
  { over, expires }: PutOptions = {},
): Write {
  return {
    action: async (commitId) => ({
      Put: {
        TableName: tableName(),
        Item: { ...(await encode(key, doc)), ...lifetimeOf(expires), version: doc.version, commit: commitId },
        ...atVersion(over ?? doc.version - 1),
      },
    }),
  };
}

/** The first version of a document that describes a file, which is already in the bucket. */
export function putWithFile<Doc extends Versioned & { object: string }>(key: Key<Doc>, doc: NoInfer<Doc>): Write {
  return { ...put(key, doc), object: doc.object };
}

/** Has no condition: for an item that only ever changes together with a versioned one. */
export function set<Doc>(key: Key<Doc>, doc: NoInfer<Doc>, { expires }: Pick<PutOptions, 'expires'> = {}): Write {
  const item = async () => ({ ...(await encode(key, doc)), ...lifetimeOf(expires) });
  return { action: async () => ({ Put: { TableName: tableName(), Item: await item() } }) };
}

/** Like `set`, for a versioned item that others remove only at the version that they read. */
export function replace<Doc extends Versioned>(key: Key<Doc>, doc: NoInfer<Doc>): Write {
  return {
    action: async () => ({
      Put: { TableName: tableName(), Item: { ...(await encode(key, doc)), version: doc.version } },
    }),
  };
}

export function remove(key: RawKey, read?: Versioned): Write {
  return { action: () => ({ Delete: { ...on(key), ...(read && atVersion(read.version)) } }) };
}

export function unchanged(key: RawKey, read: Versioned): Write {
  return { action: () => ({ ConditionCheck: { ...on(key), ...atVersion(read.version) } }) };
}

export function isZero(key: Key<Counts>, counter: string, otherwise: Failure): Write {
  const condition = when('attribute_not_exists(#counter) OR #counter = :zero', { ':zero': 0 });
  const names = { ExpressionAttributeNames: { '#counter': counter } };
  return { action: () => ({ ConditionCheck: { ...on(key), ...condition, ...names } }), otherwise };
}

/** What must hold of a counter before the addition. */
export interface Bound {
  counter: string;
  is: '<=' | '>=';
  value: number;
  otherwise?: Failure;
}

export function addition(key: Key<Counts>, amounts: Counts, bound?: Bound) {
  const entries = Object.entries(amounts);
  return {
    ...on(key),
    ...(bound && when(`#bound ${bound.is} :bound`)),
    UpdateExpression: `SET #format = :format ADD ${entries.map((_, index) => `#${index} :${index}`).join(', ')}`,
    ExpressionAttributeNames: {
      '#format': 'format',
      ...(bound && { '#bound': bound.counter }),
      ...Object.fromEntries(entries.map(([counter], index) => [`#${index}`, counter])),
    },
    ExpressionAttributeValues: {
      ':format': FORMAT,
      ...(bound && { ':bound': bound.value }),
      ...Object.fromEntries(entries.map(([, amount], index) => [`:${index}`, amount])),
    },
  };
}

/** No write at all when there is nothing to add, since writes to one item wait for each other. */
export function add(key: Key<Counts>, amounts: Counts, bound?: Bound): Write[] {
  if (Object.keys(amounts).length === 0) return [];
  return [{ action: () => ({ Update: addition(key, amounts, bound) }), otherwise: bound?.otherwise }];
}

/** Adds only while one of the counters that it adds to is as it was seen, so that two who add the same do not both. */
export function addWhile(key: Key<Counts>, amounts: Counts, seen: { counter: string; value: number }): Write {
  const update = addition(key, amounts);
  const name = `#${Object.keys(amounts).indexOf(seen.counter)}`;
  const condition = {
    ConditionExpression: seen.value === 0 ? `attribute_not_exists(${name}) OR ${name} = :seen` : `${name} = :seen`,
    ExpressionAttributeValues: { ...update.ExpressionAttributeValues, ':seen': seen.value },
  };
  return { action: () => ({ Update: { ...update, ...condition } }) };
}
