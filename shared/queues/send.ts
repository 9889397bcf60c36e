import { ChangeMessageVisibilityCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { unavailable } from '../domain/failure.ts';
import { lazy } from '../runtime/lazy.ts';
import { type QueueName, setting } from '../runtime/settings.ts';

/** What travels on a queue. It names its queue, since one function may consume several. */
export interface Envelope<Message> {
  queue: QueueName;
  message: Message;
}

const sqs = lazy(
  () =>
    new SQSClient({
      useQueueUrlAsEndpoint: false,
      requestHandler: { connectionTimeout: 2000, requestTimeout: 4000, throwOnRequestTimeout: true },
    }),
);

/**
 * A message holds ids only, and says that the table has work. It may arrive twice or out of order. Locally it is lost
 * at a restart, so the sweep must send it again for work that has stalled.
 */
export async function enqueue(queue: QueueName, message: object): Promise<void> {
  const MessageBody = JSON.stringify({ queue, message } satisfies Envelope<object>);
  await sqs()
    .send(new SendMessageCommand({ QueueUrl: setting(queue), MessageBody }))
    .catch((error: unknown) => {
      throw unavailable(error);
    });
}

/** Has a message that was received come back after this long. */
export async function postpone(queue: QueueName, ReceiptHandle: string, seconds: number): Promise<void> {
  const input = { QueueUrl: setting(queue), ReceiptHandle, VisibilityTimeout: Math.ceil(seconds) };
  await sqs().send(new ChangeMessageVisibilityCommand(input));
}
