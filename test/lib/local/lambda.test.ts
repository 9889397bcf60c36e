import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { fixtureGateway } from './fixture-gateway.ts';

const { url, send, logs } = await fixtureGateway();
const impatient = await fixtureGateway({ timeoutSeconds: 2 });

const megabytesWritten = async () => Number(await (await send('/findings?body=progress')).text());

function startLargeDownload() {
  const headers = { authorization: 'Bearer good' };
  return new Promise((resolve) => get(`${url}/api/v1/findings?body=large`, { headers }, resolve));
}

test('parallel invocations each get their own answer, and have logged by then', async () => {
  const ids = Array.from({ length: 20 }, (_, id) => String(id));
  const events = await Promise.all(ids.map(async (id) => (await send(`/teams/${id}`)).json()));
  expect(events.map((event) => event.pathParameters.team_id)).toEqual(ids);
  for (const event of events) expect(logs.join('')).toContain(`Serving ${event.requestContext.requestId}\n`);
});

test('a crash fails its request, is logged, and the next request is served', async () => {
  expect((await send('/teams?do=crash')).status).toBe(503);
  expect(logs.join('')).toContain('Out of the blue.');
  expect((await send('/teams')).status).toBe(200);
});

test('a function that passes its timeout is ended, and the next request is served', async () => {
  expect((await impatient.send('/health?do=hang')).status).toBe(503);
  expect(impatient.logs.join('')).toContain('timed out after 2 seconds');
  expect((await impatient.send('/health')).status).toBe(200);
});

test('a buffered answer over 6 MB fails, as it does on Lambda', async () => {
  expect((await send('/teams?do=overflow')).status).toBe(503);
  expect(logs.join('')).toContain('larger than 6291456 bytes');
});

test('a small streamed answer leaves in one piece', async () => {
  const response = await send('/findings?body=small');
  expect(await response.text()).toBe('one, two');
  expect(response.headers.get('content-type')).toBe('text/plain');
  expect(response.headers.get('content-length')).toBe('8');
});

test('a prelude with a key that API Gateway does not know fails', async () => {
  expect((await send('/findings?body=small&extra=isBase64Encoded')).status).toBe(503);
});

test('an error thrown into a stream ends the function, as it does on Lambda', async () => {
  const response = await send('/findings?body=broken');
  expect(response.status).toBe(200);
  await expect(response.text()).rejects.toThrow('terminated');
  expect(logs.join('')).toMatch(/The function crashed.*The table cannot be reached/);
});

test('a stream is cut at 200 MB', async () => {
  const response = await send('/findings?body=endless');
  await expect(response.body.pipeTo(new WritableStream())).rejects.toThrow('terminated');
  expect(logs.join('')).toContain('longer than 200000000 bytes');
});

test('a function waits for a slow client, who then gets every byte', async () => {
  const response = await startLargeDownload();
  await sleep(500);
  expect(await megabytesWritten()).toBeLessThan(20);

  let bytes = 0;
  for await (const chunk of response) bytes += chunk.length;
  expect(bytes).toBe(100 * 1024 * 1024);
});

test('a function runs to its end when its client has gone', async () => {
  (await startLargeDownload()).destroy();
  const deadline = Date.now() + 30_000;
  while ((await megabytesWritten()) < 100 && Date.now() < deadline) await sleep(50);
  expect(await megabytesWritten()).toBe(100);
});
