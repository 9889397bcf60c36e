import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll } from '@jest/globals';
import { listenOnLoopback, readBody } from '../../lib/local/loopback.ts';
import { dataOf } from './builders.ts';
import type { Caller } from './caller.ts';

/** Asks until the answer is truthy, and gives it. */
export async function eventually<Value>(what: string, look: () => Value | Promise<Value>) {
  for (const deadline = Date.now() + 40_000; Date.now() < deadline; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Waited in vain for ${what}.`);
}

/** The only place that webhooks in tests point at. It ends with the test file. */
export async function receiverForFile() {
  const inboxes = new Map<string, ReturnType<typeof inbox>>();
  afterAll(() => listener.stop());
  const listener = await listenOnLoopback(async (request, response) => {
    const { requests = [], answer = () => 200 } = inboxes.get(request.url) ?? {};
    requests.push({ headers: request.headers, body: String(await readBody(request)) });
    response.writeHead(await answer(requests.length)).end('The words of the receiver');
  });

  /** `answer` is given the request's number, from 1. */
  function inbox() {
    const [path, requests] = [`/${randomUUID()}`, []];
    const made = {
      url: listener.url + path,
      requests,
      answer: (_number: number): number | Promise<number> => 200,
      events: () => requests.map(({ body }) => JSON.parse(body)),
    };
    inboxes.set(path, made);
    return made;
  }

  /** A new webhook of the caller's, as the inbox that it points at. */
  async function listen(api: Caller, fields = {}) {
    const made = inbox();
    const { id, secret } = await dataOf(api.post('/webhooks', { url: made.url, ...fields }), 201);
    const path = `/webhooks/${id}`;
    const deliveries = (query = '') => dataOf(api.get(`${path}/deliveries${query}`));
    return Object.assign(made, { id, secret, path, deliveries, read: () => dataOf(api.get(path)) });
  }

  return { url: listener.url, inbox, listen };
}
