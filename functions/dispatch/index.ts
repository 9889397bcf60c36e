import type { DynamoDBStreamEvent } from 'aws-lambda';
import { announce } from '../../shared/events/announce.ts';
import { TABLE_SCHEMA } from '../../shared/store/schema.ts';

/**
 * The stream carries keys only, and only those of new audit entries come here. An entry that fails is left to the
 * sweep, so that it does not hold up the stream.
 */
export async function handler({ Records }: DynamoDBStreamEvent): Promise<void> {
  await announce(Records.flatMap(({ dynamodb }) => dynamodb?.Keys?.[TABLE_SCHEMA.sortKey]?.S ?? []));
}
