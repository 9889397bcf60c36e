import type { QueueName } from '../shared/runtime/settings.ts';
import { FUNCTIONS, type FunctionName } from './functions.ts';

export interface QueueSpec {
  /** It must list the queue among its settings, as must every function that sends to it. */
  consumer: FunctionName;
  /** The most messages in one invocation. */
  batchSize: number;
  /** The most invocations at once, and at least 2. */
  concurrency: number;
  /** A message as old as this raises an alarm. */
  lateAfterSeconds: number;
}

/** Every queue, by the setting that holds its URL. */
export const QUEUES: Record<QueueName, QueueSpec> = {
  deliveryQueue: { consumer: 'deliver', batchSize: 10, concurrency: 10, lateAfterSeconds: 300 },
  slowDeliveryQueue: { consumer: 'deliver', batchSize: 10, concurrency: 3, lateAfterSeconds: 3600 },
  // A message stays on the queue while its job runs, which may take 15 minutes.
  jobsQueue: { consumer: 'worker', batchSize: 1, concurrency: 5, lateAfterSeconds: 1200 },
};

export const isQueue = (name: string): name is QueueName => Object.hasOwn(QUEUES, name);

export const QUEUE_NAMES = Object.keys(QUEUES).filter(isQueue);

/** How long a message that was received stays hidden. AWS advises six times the consumer's timeout. */
export const visibilitySeconds = ({ consumer }: QueueSpec): number => 6 * FUNCTIONS[consumer].timeoutSeconds;

export function consumerOf(name: QueueName): FunctionName {
  const spec: QueueSpec = QUEUES[name];
  return spec.consumer;
}
