import { randomUUID } from 'node:crypto';
import {
  type CancellationReason,
  TransactionCanceledException,
  TransactWriteItemsCommand,
} from '@aws-sdk/client-dynamodb';
import { BusyError, marshalled, patiently, table } from './client.ts';
import { discardObjects } from './items.ts';
import { StaleError } from './retry.ts';
import type { Write } from './writes.ts';

/** The most writes that DynamoDB takes in one transaction. */
export const MOST_WRITES = 100;

const PASSING_REASONS = new Set(['TransactionConflict', 'ThrottlingError', 'ProvisionedThroughputExceeded']);

/** Stores all of the writes or none, exactly once, however often an answer is lost. */
export async function commit(writes: Write[]): Promise<void> {
  const commitId = randomUUID();
  const actions = await Promise.all(writes.map((write) => write.action(commitId)));
  const TransactItems = actions.map(({ Put, Update, Delete, ConditionCheck }) => ({
    Put: Put && marshalled(Put),
    Update: Update && marshalled(Update),
    Delete: Delete && marshalled(Delete),
    ConditionCheck: ConditionCheck && marshalled(ConditionCheck),
  }));
  let ClientRequestToken = commitId;

  await patiently(async () => {
    try {
      await table().send(new TransactWriteItemsCommand({ TransactItems, ClientRequestToken }));
    } catch (error) {
      if (!(error instanceof TransactionCanceledException)) throw error;
      const reasons = error.CancellationReasons ?? [];
      // An item that this very commit wrote shows that an earlier attempt went through.
      if (reasons.some(({ Item }) => Item?.commit?.S === commitId)) return;
      // An item that was busy has not been looked at, and may be the one that tells of an earlier attempt.
      if (reasons.some(({ Code = '' }) => PASSING_REASONS.has(Code))) {
        ClientRequestToken = randomUUID();
        throw new BusyError();
      }
      await discardObjects([...writes.map(({ object }) => object), ...actions.map(({ Put }) => Put?.Item?.object)]);
      throw explain(writes, reasons) ?? error;
    }
  });
}

function explain(writes: Write[], reasons: CancellationReason[]): Error | undefined {
  const refusals = reasons.flatMap(({ Code, Item }, index) =>
    Code === 'ConditionalCheckFailed' ? [Item && writes[index]?.otherwise] : [],
  );
  return refusals.includes(undefined) ? new StaleError() : refusals[0];
}
