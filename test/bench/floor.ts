import { randomUUID } from 'node:crypto';
import { DynamoDB } from '@aws-sdk/client-dynamodb';
import { S3 } from '@aws-sdk/client-s3';
import { parse } from 'csv-parse/sync';
import pMap from 'p-map';
import { CREDENTIALS, REGION, type Storage } from '../../lib/local/environment.ts';
import { chunksOf } from '../../shared/domain/collections.ts';
import { sampleFinding } from './sample-findings.ts';

const SHELF = 250;

/**
 * The least that each job needs: the key and its user, the project, the finding, its counters, and an audit entry.
 * Bare SDK calls on a table of its own in the same DynamoDB Local, with no HTTP or validation. The table has the
 * stream that events need, but nothing reads it. Start it before the product has data: in DynamoDB Local, calls on
 * such a table are several times slower if it was made after another had filled.
 */
export async function startFloor({ dynamodb, s3, bucketName }: Storage) {
  const files = new S3({
    region: REGION,
    credentials: CREDENTIALS,
    endpoint: s3,
    requestChecksumCalculation: 'WHEN_REQUIRED',
  });
  const client = new DynamoDB({ region: REGION, credentials: CREDENTIALS, endpoint: dynamodb });
  const TableName = `floor-${randomUUID()}`;
  await client.createTable({
    TableName,
    BillingMode: 'PAY_PER_REQUEST',
    AttributeDefinitions: ['pk', 'sk'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
    KeySchema: [
      { AttributeName: 'pk', KeyType: 'HASH' },
      { AttributeName: 'sk', KeyType: 'RANGE' },
    ],
    StreamSpecification: { StreamEnabled: true, StreamViewType: 'KEYS_ONLY' },
  });

  const key = (pk: string, sk = '-') => ({ pk: { S: pk }, sk: { S: sk } });
  const item = (at, doc, version = 1) => ({ ...at, doc: { S: JSON.stringify(doc) }, version: { N: String(version) } });
  const findingKey = (project: string, number: number) =>
    key(`${project}/${Math.floor((number - 1) / SHELF)}`, String(number).padStart(6, '0'));
  const small = (at) => ({
    Put: { TableName, Item: item(at, { action: 'finding.changed', user_id: 1, at: new Date() }) },
  });
  const add = (Key, amount: number) => ({
    TableName,
    Key,
    UpdateExpression: 'ADD n :n',
    ExpressionAttributeValues: { ':n': { N: String(amount) } },
  });
  const audit = () => small(key('audit', randomUUID()));

  const readAll = async (...Keys) =>
    (await client.batchGetItem({ RequestItems: { [TableName]: { Keys, ConsistentRead: true } } })).Responses[TableName];
  const authorize = () => readAll(key('user'), key('key'));
  for (const name of ['user', 'key', 'project']) await client.putItem(small(key(name)).Put);

  async function load(project: string, number: number) {
    await authorize();
    const found = (await readAll(key('project'), findingKey(project, number))).find(({ sk }) => sk.S !== '-');
    return { finding: JSON.parse(found.doc.S), version: found.version };
  }

  async function reserve(project: string, count: number) {
    await authorize();
    await client.getItem({ TableName, Key: key('project'), ConsistentRead: true });
    const advance = (Key) => client.updateItem({ ...add(Key, count), ReturnValues: 'ALL_NEW' });
    const [, numbers] = await Promise.all([advance(key('ids')), advance(key(project, 'numbers'))]);
    return Number(numbers.Attributes.n.N) - count + 1;
  }

  return {
    authorize,
    get: load,

    /** An import from a file, which first goes through S3 and csv-parse. */
    async importFile(project: string, Body: Buffer) {
      const object = { Bucket: bucketName, Key: 'scratch/floor' };
      await files.putObject({ ...object, Body });
      const file = Buffer.from(await (await files.getObject(object)).Body.transformToByteArray());
      await this.import(project, parse(file, { columns: true }));
    },

    async create(project: string, finding: object) {
      const Item = item(findingKey(project, await reserve(project, 1)), finding);
      const put = { Put: { TableName, Item, ConditionExpression: 'attribute_not_exists(pk)' } };
      await client.transactWriteItems({ TransactItems: [put, { Update: add(key(project, 'tally'), 1) }, audit()] });
    },

    async update(project: string, number: number, changes: object) {
      const { finding, version } = await load(project, number);
      const Item = item(findingKey(project, number), { ...finding, ...changes }, Number(version.N) + 1);
      const put = {
        Put: { TableName, Item, ConditionExpression: 'version = :v', ExpressionAttributeValues: { ':v': version } },
      };
      await client.transactWriteItems({ TransactItems: [put, small(key('history', randomUUID())), audit()] });
    },

    async import(project: string, findings: object[]) {
      const first = await reserve(project, findings.length);
      const requests = findings.map((finding, index) => ({
        PutRequest: { Item: item(findingKey(project, first + index), finding) },
      }));
      await pMap(chunksOf(requests, 25), (batch) => client.batchWriteItem({ RequestItems: { [TableName]: batch } }), {
        concurrency: 8,
      });
      const tally = { Update: add(key(project, 'tally'), findings.length) };
      await client.transactWriteItems({ TransactItems: [small(key(project, 'marker')), tally, audit()] });
    },

    /** A shelf of these findings fits one page. */
    async list(project: string, size: number) {
      await authorize();
      await readAll(key('project'), key(project, 'marker'), key(project, 'tally'));
      const readShelf = async (shelf: number) => {
        const ExpressionAttributeValues = { ':pk': { S: `${project}/${shelf}` } };
        const { Items } = await client.query({
          TableName,
          ConsistentRead: true,
          KeyConditionExpression: 'pk = :pk',
          ExpressionAttributeValues,
        });
        return Items.map(({ doc }) => JSON.parse(doc.S));
      };
      return (await pMap(Array(size / SHELF).keys(), readShelf, { concurrency: 4 })).flat();
    },
  };
}

export const sampleFindings = (count: number) => Array.from({ length: count }, (_, index) => sampleFinding(index));
