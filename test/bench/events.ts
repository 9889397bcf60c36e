import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { listenOnLoopback } from '../../lib/local/loopback.ts';
import type { Product } from './product.ts';

const WRITES_A_SECOND = 20;
const [WARM_UP_SECONDS, SECONDS] = [10, 30];

/** From an event's timestamp, which is taken as its commit starts, to its arrival. */
export async function benchEvents({ send, projectOf }: Product) {
  const delays = new Map<number, number>();
  const receiver = await listenOnLoopback(async (request, response) => {
    const { timestamp, data } = await json(request);
    if (!delays.has(data.finding.number)) delays.set(data.finding.number, Date.now() - Date.parse(timestamp));
    response.end();
  });
  const { uuid } = await projectOf(0);
  await send('POST', '/webhooks', { url: receiver.url, events: ['finding.created'] });

  const [writes, start] = [[], Date.now()];
  const total = (WARM_UP_SECONDS + SECONDS) * WRITES_A_SECOND;
  while (writes.length < total) {
    await sleep(start + (writes.length * 1000) / WRITES_A_SECOND - Date.now());
    writes.push(send('POST', `/projects/${uuid}/findings`, { title: 'Event', impact: 'low', probability: 'low' }));
  }
  await Promise.all(writes);
  for (const deadline = Date.now() + 120_000; delays.size < total && Date.now() < deadline; ) await sleep(100);
  await receiver.stop();

  const measured = [...delays].filter(([number]) => number > WARM_UP_SECONDS * WRITES_A_SECOND).map(([, ms]) => ms);
  const at = (share: number) => measured.toSorted((a, b) => a - b)[Math.ceil(measured.length * share) - 1];
  console.log(
    `Commit to receiver at ${WRITES_A_SECOND} writes a second: p50 ${at(0.5)} ms, p95 ${at(0.95)} ms, ${total - delays.size} lost`,
  );
}
