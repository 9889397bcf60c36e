import type { Context, SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { bestEffort, describeError, logger } from '../runtime/log.ts';
import { MOST_RECEIVES, type QueueName } from '../runtime/settings.ts';
import { waitMs } from '../runtime/waits.ts';
import { type Envelope, postpone } from './send.ts';

export interface Receipt {
  queue: QueueName;
  /** How long the function has left. */
  remainingMs(): number;
}

/** Asks for the same message again. Sending a new one would not do: Lambda stops a function that keeps queueing its own work. */
export interface Again {
  againInMs: number;
}

type Consumer<Message> = (message: Message, receipt: Receipt) => Promise<Again | undefined>;

const LONGEST_PAUSE_MS = 15 * 60_000;

/** Whether the message is done with. */
async function handleRecord<Message>(run: Consumer<Message>, record: SQSRecord, context: Context): Promise<boolean> {
  const { queue, message }: Envelope<Message> = JSON.parse(record.body);
  const receives = Number(record.attributes.ApproximateReceiveCount);
  let pauseMs: number;
  try {
    const again = await run(message, { queue, remainingMs: () => context.getRemainingTimeInMillis() });
    // Work that is merely unfinished must not end among the dead letters. The sweep finds it in the table.
    if (!again || receives >= MOST_RECEIVES - 1) return true;
    pauseMs = again.againInMs;
  } catch (error) {
    logger.error('Message failed', { queue, message_id: record.messageId, receives, error: describeError(error) });
    pauseMs = waitMs('requeue') * 3 ** (receives - 1);
  }
  const seconds = Math.min(Math.max(pauseMs, 0), LONGEST_PAUSE_MS) / 1000;
  await bestEffort('postpone a message', postpone(queue, record.receiptHandle, seconds));
  return false;
}

/**
 * The handler of a function that consumes queues. A batch's messages run side by side. One whose `run` throws comes
 * back after longer and longer pauses, and at last goes to the dead-letter queue.
 */
export function consume<Message>(run: Consumer<Message>) {
  return async ({ Records }: SQSEvent, context: Context): Promise<SQSBatchResponse> => {
    const results = await Promise.allSettled(Records.map((record) => handleRecord(run, record, context)));
    const left = Records.filter((_, index) => results[index]?.status !== 'fulfilled' || !results[index].value);
    return { batchItemFailures: left.map(({ messageId }) => ({ itemIdentifier: messageId })) };
  };
}
