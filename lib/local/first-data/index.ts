import {
  CreateTableCommand,
  DescribeTableCommand,
  DynamoDBClient,
  ResourceInUseException,
  UpdateTableCommand,
} from '@aws-sdk/client-dynamodb';
import { setting } from '../../../shared/runtime/settings.ts';
import { bootstrapAdmin, hasUsers, issueSignInLink } from '../../../shared/store/bootstrap.ts';
import { install } from '../../../shared/store/installation.ts';
import { TABLE_SCHEMA } from '../../../shared/store/schema.ts';

// What a deployment and `assay bootstrap` do on AWS. It runs as a function, so that the store's settings and
// clients stay out of the main thread.

export type Step =
  { name: 'install' } | { name: 'start-stream' } | { name: 'make-admin'; signInAt: string | undefined };

export async function handler(step: Step) {
  if (step.name === 'make-admin') {
    const { key, user } = await bootstrapAdmin({ name: 'Admin', email: 'admin@example.com' });
    return { key, signInLink: step.signInAt && (await issueSignInLink(user.id, step.signInAt)) };
  }
  if (step.name === 'start-stream') return startStream();
  await createTable();
  await install();
  return { hasUsers: await hasUsers() };
}

async function createTable(): Promise<void> {
  const { partitionKey, sortKey } = TABLE_SCHEMA;
  const command = new CreateTableCommand({
    TableName: setting('tableName'),
    BillingMode: 'PAY_PER_REQUEST',
    KeySchema: [
      { AttributeName: partitionKey, KeyType: 'HASH' },
      { AttributeName: sortKey, KeyType: 'RANGE' },
    ],
    AttributeDefinitions: [
      { AttributeName: partitionKey, AttributeType: 'S' },
      { AttributeName: sortKey, AttributeType: 'S' },
    ],
  });
  try {
    await new DynamoDBClient().send(command);
  } catch (error) {
    if (!(error instanceof ResourceInUseException)) throw error;
  }
}

/** Gives the stream's ARN. A table of the first release has none, so this is not part of making the table. */
async function startStream(): Promise<string | undefined> {
  const [client, TableName] = [new DynamoDBClient(), setting('tableName')];
  const { Table } = await client.send(new DescribeTableCommand({ TableName }));
  if (Table?.StreamSpecification?.StreamEnabled) return Table.LatestStreamArn;
  const StreamSpecification = { StreamEnabled: true, StreamViewType: 'KEYS_ONLY' } as const;
  const { TableDescription } = await client.send(new UpdateTableCommand({ TableName, StreamSpecification }));
  return TableDescription?.LatestStreamArn;
}
