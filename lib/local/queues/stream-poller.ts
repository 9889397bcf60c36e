import { type _Record, DynamoDBStreams, TrimmedDataAccessException } from '@aws-sdk/client-dynamodb-streams';
import { chunksOf } from '../../../shared/domain/collections.ts';
import { EVENT_RECORDS, TABLE_SCHEMA } from '../../../shared/store/schema.ts';
import { CREDENTIALS, REGION } from '../environment.ts';

interface PollerOptions {
  endpoint: string;
  streamArn: string;
  /** Takes JSON. */
  invoke(event: string): Promise<unknown>;
}

const RECORDS_A_READ = 1000;

/** Set in full, so that nothing is taken from the user's AWS profile. */
const CLIENT = {
  region: REGION,
  credentials: CREDENTIALS,
  defaultsMode: 'standard',
  useFipsEndpoint: false,
  useDualstackEndpoint: false,
} as const;

const isWanted = ({ eventName, dynamodb }: _Record) =>
  eventName === EVENT_RECORDS.eventName &&
  dynamodb?.Keys?.[TABLE_SCHEMA.partitionKey]?.S?.startsWith(EVENT_RECORDS.partitionPrefix);

/**
 * Lambda's part in reading the table's stream. Each call of the result hands on what is new. It starts at the
 * stream's end, and goes there again after a fault: what it passes over is left to the sweep.
 */
export async function streamPoller({ endpoint, streamArn, invoke }: PollerOptions): Promise<() => Promise<void>> {
  const streams = new DynamoDBStreams({ ...CLIENT, endpoint });

  /** DynamoDB Local has one open shard. */
  async function iteratorAt(ShardIteratorType: 'LATEST' | 'TRIM_HORIZON'): Promise<string | undefined> {
    const { StreamDescription } = await streams.describeStream({ StreamArn: streamArn });
    const open = StreamDescription?.Shards?.find((shard) => !shard.SequenceNumberRange?.EndingSequenceNumber);
    const input = { StreamArn: streamArn, ShardId: open?.ShardId, ShardIteratorType };
    return (await streams.getShardIterator(input)).ShardIterator;
  }

  /** DynamoDB Local can take the end of an empty stream for a place before its first record. */
  async function readFrom(ShardIterator: string | undefined) {
    try {
      return await streams.getRecords({ ShardIterator, Limit: RECORDS_A_READ });
    } catch (error) {
      if (!(error instanceof TrimmedDataAccessException)) throw error;
      return streams.getRecords({ ShardIterator: await iteratorAt('TRIM_HORIZON'), Limit: RECORDS_A_READ });
    }
  }

  let iterator = await iteratorAt('LATEST');

  return async function poll(): Promise<void> {
    const place = iterator ?? (await iteratorAt('LATEST'));
    iterator = undefined;
    const { Records = [], NextShardIterator } = await readFrom(place);
    iterator = NextShardIterator;
    for (const batch of chunksOf(Records.filter(isWanted), EVENT_RECORDS.batchSize)) {
      await invoke(JSON.stringify({ Records: batch }));
    }
    if (Records.length === RECORDS_A_READ) return poll();
  };
}
