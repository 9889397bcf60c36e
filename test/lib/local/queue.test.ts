import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { LocalQueue } from '../../../lib/local/queues/local-queue.ts';
import { MOST_RECEIVES } from '../../../shared/runtime/settings.ts';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

/** `consumer` gives the records that failed. */
function queueWith(consumer) {
  const [batches, dead] = [[], []];
  const queue = new LocalQueue({
    batchSize: 3,
    concurrency: 2,
    visibilitySeconds: 60,
    onDeadLetter: (body) => dead.push(body),
    async invoke(event) {
      const { Records } = JSON.parse(event);
      batches.push(Records.map(({ body }) => body).join(''));
      const failed = await consumer(Records, queue);
      return JSON.stringify({ batchItemFailures: failed.map(({ messageId }) => ({ itemIdentifier: messageId })) });
    },
  });
  return { queue, batches, dead };
}

test('no more invocations run at once than the queue allows, and what waits comes in batches', async () => {
  const { queue, batches } = queueWith(() => new Promise((resolve) => setTimeout(resolve, 1000, [])));
  for (const body of 'abcdef') queue.send(body);
  expect(batches).toEqual(['a', 'b']);
  await jest.runAllTimersAsync();
  expect(batches).toEqual(['a', 'b', 'cde', 'f']);
});

test('a message comes back when its consumer asks, and one that keeps failing is set aside', async () => {
  const { queue, batches, dead } = queueWith((records, own) => {
    own.changeVisibility(records[0].receiptHandle, 5);
    return records;
  });
  queue.send('a');
  await jest.advanceTimersByTimeAsync(5000);
  expect(batches).toHaveLength(2);
  await jest.runAllTimersAsync();
  expect([batches.length, dead]).toEqual([MOST_RECEIVES, ['a']]);
});

test('the messages of a consumer that dies come back after the visibility timeout', async () => {
  const { queue, batches } = queueWith(() => (batches.length === 1 ? Promise.reject(new Error('Died')) : []));
  queue.send('a');
  await jest.advanceTimersByTimeAsync(59_000);
  expect(batches).toEqual(['a']);
  await jest.runAllTimersAsync();
  expect(batches).toEqual(['a', 'a']);
});
