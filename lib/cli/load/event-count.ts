import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { listenOnLoopback } from '../../local/loopback.ts';
import type { Api } from '../api.ts';
import type { Ground } from './mix.ts';
import { Statistics } from './statistics.ts';

export interface EventOptions {
  eventsPort: number;
  /** Leads to that port, for an instance on another machine. */
  eventsUrl?: string;
  /** How many seconds without an event end the wait for the rest. */
  eventsWait: number;
}

/** Each write of the test gives exactly one event of these types. */
const TYPES = ['finding.created', 'finding.updated', 'import.completed'];

const Event = z.object({
  id: z.string(),
  timestamp: z.string(),
  data: z.object({ project: z.object({ uuid: z.string() }) }),
});

/** Makes a webhook, and receives its events. Those of other projects than the test's are passed over. */
export async function countEvents(api: Api, { projects }: Ground, { eventsPort, eventsUrl, eventsWait }: EventOptions) {
  const own = new Set(projects.map(({ uuid }) => uuid));
  const [heard, delays] = [new Set<string>(), new Statistics()];
  let lastAt = 0;

  const receiver = await listenOnLoopback(async (request, response) => {
    const { data: event } = Event.safeParse(await json(request).catch(() => null));
    if (event && own.has(event.data.project.uuid) && !heard.has(event.id)) {
      heard.add(event.id);
      lastAt = Date.now();
      delays.record(200, Math.max(0, lastAt - Date.parse(event.timestamp)));
    }
    response.end();
  }, eventsPort);

  const { data: webhook } = await api
    .call('createWebhook', { body: { url: eventsUrl ?? receiver.url, events: TYPES } })
    .catch(async (error) => {
      await receiver.stop();
      throw error;
    });

  return {
    async awaitAll(expected: number, stopping: AbortSignal) {
      lastAt = Date.now();
      while (heard.size < expected && Date.now() < lastAt + eventsWait * 1000 && !stopping.aborted) await sleep(100);
      const { p50, p95, p99 } = delays.summary(1);
      return { heard: heard.size, lost: Math.max(0, expected - heard.size), p50, p95, p99 };
    },
    stop: () => api.call('deleteWebhook', { path: { webhook_id: webhook.id } }).finally(receiver.stop),
  };
}
