import { createHash } from 'node:crypto';
import * as z from 'zod';
import { QUEUE_NAMES, QUEUES, type QueueSpec, visibilitySeconds } from '../../queues.ts';
import { listenOnLoopback, readBody, type Service } from '../loopback.ts';
import { LocalQueue } from './local-queue.ts';

interface SqsOptions {
  invoke(consumer: QueueSpec['consumer'], event: string): Promise<string>;
  onDeadLetter(queue: string, body: string): void;
}

const sendMessage = z.strictObject({ QueueUrl: z.url(), MessageBody: z.string().max(1024 * 1024) });
const changeVisibility = z.strictObject({
  QueueUrl: z.url(),
  ReceiptHandle: z.string(),
  VisibilityTimeout: z.int().min(0).max(43_200),
});

/** The stack's queues, behind the two calls of SQS that the functions make. A queue's URL ends in its name. */
export async function startSqs({ invoke, onDeadLetter }: SqsOptions): Promise<Service & { stopPolling(): void }> {
  const queues = new Map<string, LocalQueue>();
  for (const name of QUEUE_NAMES) {
    const spec: QueueSpec = QUEUES[name];
    const options = { ...spec, visibilitySeconds: visibilitySeconds(spec) };
    queues.set(
      name,
      new LocalQueue({
        ...options,
        invoke: (event) => invoke(spec.consumer, event),
        onDeadLetter: (body) => onDeadLetter(name, body),
      }),
    );
  }

  function queueAt(url: string): LocalQueue {
    const queue = queues.get(url.replace(/.*\//, ''));
    if (!queue) throw new Error(`There is no queue ${url}.`);
    return queue;
  }

  function answer(target: unknown, input: unknown): object {
    if (target === 'AmazonSQS.SendMessage') {
      const { QueueUrl, MessageBody } = sendMessage.parse(input);
      const MD5OfMessageBody = createHash('md5').update(MessageBody).digest('hex');
      return { MessageId: queueAt(QueueUrl).send(MessageBody), MD5OfMessageBody };
    }
    const { QueueUrl, ReceiptHandle, VisibilityTimeout } = changeVisibility.parse(input);
    queueAt(QueueUrl).changeVisibility(ReceiptHandle, VisibilityTimeout);
    return {};
  }

  const server = await listenOnLoopback(async (request, response) => {
    const output = answer(request.headers['x-amz-target'], JSON.parse(String(await readBody(request))));
    response.writeHead(200, { 'content-type': 'application/x-amz-json-1.0' }).end(JSON.stringify(output));
  });
  return {
    ...server,
    stopPolling() {
      for (const queue of queues.values()) queue.stop();
    },
  };
}
