import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeEach, expect, test } from '@jest/globals';
import { listenOnLoopback } from '../../../lib/local/loopback.ts';
import { callOut, checkedLookup } from '../../../shared/outbound/call-out.ts';
import { SETTINGS } from '../../../shared/runtime/settings.ts';

const asked: string[] = [];
const listener = await listenOnLoopback(({ url }, response) => {
  asked.push(url);
  if (url === '/moved') response.writeHead(307, { location: '/elsewhere' }).end('Moved');
  if (url === '/endless') response.writeHead(200).write('More to come');
  if (url === '/switch') response.writeHead(101, { connection: 'upgrade', upgrade: 'other' }).end();
});
afterAll(listener.stop);
beforeEach(() => {
  asked.length = 0;
  process.env[SETTINGS.allowLoopback] = 'true';
});

const call = (path: string, timeoutMs = 20_000) =>
  callOut(listener.url + path, { method: 'GET', headers: {}, timeoutMs });

test('a redirect is handed back, and not followed', async () => {
  const answer = await call('/moved');
  expect([answer.statusCode, await text(answer), asked]).toEqual([307, 'Moved', ['/moved']]);
});

test('a call ends in time, whether its answer never starts or never ends', async () => {
  await expect(call('/silent', 100)).rejects.toThrow('aborted');
  await expect(call('/endless', 300).then(text)).rejects.toThrow('aborted');
  await expect(call('/switch')).rejects.toThrow('switched protocols');
});

test('an address is judged again at each call', async () => {
  process.env[SETTINGS.allowLoopback] = 'false';
  await expect(call('/moved')).rejects.toMatchObject({ name: 'RefusedAddressError' });
  expect(asked).toEqual([]);
});

test('a name that leads to a private address is never connected to', async () => {
  const request = get({ host: 'localhost', port: new URL(listener.url).port, lookup: checkedLookup });
  expect(await once(request, 'error')).toMatchObject([{ name: 'RefusedAddressError' }]);
  expect(asked).toEqual([]);
});
