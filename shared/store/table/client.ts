import { type AttributeValue, DynamoDBClient, DynamoDBServiceException } from '@aws-sdk/client-dynamodb';
import { marshall } from '@aws-sdk/util-dynamodb';
import { lazy } from '../../runtime/lazy.ts';
import { setting } from '../../runtime/settings.ts';
import { retryWhile } from './retry.ts';

export const tableName = (): string => setting('tableName');

/** The SDK makes one attempt. It would not retry a conflict, so all retrying is done here, to one deadline. */
export const CLIENT_OPTIONS = {
  maxAttempts: 1,
  requestHandler: { connectionTimeout: 5000, requestTimeout: 8000, throwOnRequestTimeout: true },
};

/** The document client cannot keep its middleware between calls, and building that is a third of a call's work. */
export const table = lazy(() => new DynamoDBClient({ ...CLIENT_OPTIONS, cacheMiddleware: true }));

interface Values {
  Item?: object;
  Key?: object;
  ExpressionAttributeValues?: object;
}

type Marshalled<Input> = {
  [Name in keyof Input]: Name extends keyof Values ? Record<string, AttributeValue> : Input[Name];
};

/** A command's input, with its plain values in DynamoDB's notation. */
export function marshalled<Input extends Values>(input: Input): Marshalled<Input> {
  const { Item, Key, ExpressionAttributeValues: values } = input;
  return {
    ...input,
    ...(Item && { Item: marshall(Item) }),
    ...(Key && { Key: marshall(Key) }),
    ...(values && { ExpressionAttributeValues: marshall(values) }),
  } as Marshalled<Input>;
}

/** Part or all of a call was not carried out, and may be tried again. */
export class BusyError extends Error {
  override readonly name = 'BusyError';
}

const PASSING = new Set([
  'BusyError',
  'TimeoutError',
  'ThrottlingException',
  'ProvisionedThroughputExceededException',
  'RequestLimitExceeded',
  'TransactionConflictException',
  'TransactionInProgressException',
]);

function isPassing(error: Error): boolean {
  if (PASSING.has(error.name)) return true;
  if (error instanceof DynamoDBServiceException) return (error.$metadata.httpStatusCode ?? 0) >= 500;
  // The request left, and no readable answer came back.
  return '$metadata' in error;
}

/** Rides out throttling, conflicts and broken connections. The call must be safe to repeat. */
export const patiently = <T>(call: () => Promise<T>): Promise<T> => retryWhile(isPassing, call);

/**
 * Sends a batch until nothing of it is handed back. DynamoDB does so with large items too, and not only when it is
 * busy, so the deadline runs only while nothing moves.
 */
export async function untilProcessed<T>(batch: T[], send: (left: T[]) => Promise<T[]>): Promise<void> {
  let left = batch;
  while (left.length > 0) {
    left = await patiently(async () => {
      const unprocessed = await send(left);
      if (unprocessed.length === left.length) throw new BusyError();
      return unprocessed;
    });
  }
}
