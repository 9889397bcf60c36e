import { ConditionalCheckFailedException, UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import type { UpdateCommandInput } from '@aws-sdk/lib-dynamodb';
import { unmarshall } from '@aws-sdk/util-dynamodb';
import type { Counts } from '../../domain/counts.ts';
import { marshalled, patiently, table, tableName } from './client.ts';
import { bare, type Key } from './items.ts';
import { addition, type Bound } from './writes.ts';

// These counters hand out ids and numbers. They stay out of transactions, which would make creates wait in line.

/** The item as it is afterwards, or nothing if the condition failed. */
async function update(input: Omit<UpdateCommandInput, 'Expected' | 'AttributeUpdates'>): Promise<Counts | undefined> {
  try {
    const command = () => new UpdateItemCommand({ ...marshalled(input), ReturnValues: 'ALL_NEW' });
    const { Attributes } = await patiently(() => table().send(command()));
    return Attributes && unmarshall(Attributes);
  } catch (error) {
    if (error instanceof ConditionalCheckFailedException) return undefined;
    throw error;
  }
}

/** A lost answer makes it advance twice, which leaves a gap and nothing worse. */
export const advance = (key: Key<Counts>, amounts: Counts, bound?: Bound): Promise<Counts | undefined> =>
  update(addition(key, amounts, bound));

export async function raiseTo(key: Key<Counts>, counter: string, value: number): Promise<void> {
  await update({
    TableName: tableName(),
    Key: bare(key),
    UpdateExpression: 'SET #counter = :value',
    ConditionExpression: '#counter < :value',
    ExpressionAttributeNames: { '#counter': counter },
    ExpressionAttributeValues: { ':value': value },
  });
}
