import { afterEach, expect, jest, test } from '@jest/globals';
import { createClient } from '../../../shared/api-client/index.ts';

const url = 'https://assay.example.com';
const OK = () => Response.json({ success: true, data: {} });
const refusal =
  (status: number, headers = {}) =>
  () =>
    Response.json({ success: false, message: 'No.' }, { status, headers });
const broken = (code: string) => () => Promise.reject(new TypeError('fetch failed', { cause: { code } }));

/** A client whose server gives these answers in turn, and the last one ever after. */
function answering(answers, options = {}) {
  const sent = [];
  const fetch = async (address, init) => answers[Math.min(sent.push({ address, ...init }), answers.length) - 1](init);
  return { sent, ...createClient({ url, key: 'asy_1', retryDelayMs: 1, fetch, ...options }) };
}

const createProject = (client, options = {}) => client.call('createProject', { body: { name: 'Shop' }, ...options });

afterEach(() => jest.useRealTimers());

test('the tries of one call share an idempotency key, and the next call has another', async () => {
  const client = answering([broken('ECONNRESET'), refusal(503), refusal(429), OK]);
  await createProject(client);
  await createProject(client);
  const keys = client.sent.map(({ headers }) => headers['Idempotency-Key']);
  expect(keys).toEqual([keys[0], keys[0], keys[0], keys[0], expect.not.stringContaining(keys[0])]);
});

test.each([
  ['a refusal', refusal(422), createProject, 1],
  ['an address that leads nowhere', broken('ENOTFOUND'), createProject, 1],
  ['a wait of an hour', refusal(429, { 'Retry-After': '3600' }), createProject, 1],
  [
    'a lost answer to a route that makes a secret',
    broken('ECONNRESET'),
    (client) => client.call('createKey', { body: {} }),
    1,
  ],
  [
    'a lost answer to a conditional write',
    broken('ECONNRESET'),
    (client) => client.call('updateProject', { path: { project_uuid: 'p' }, ifMatch: '"1"' }),
    1,
  ],
  ['throttling of a route that makes a secret', refusal(429), (client) => client.call('createKey', { body: {} }), 5],
  ['a fault that does not pass', refusal(503), createProject, 5],
])('%s ends the call after the right number of tries', async (_, answer, act, tries) => {
  const client = answering([answer]);
  await expect(act(client)).rejects.toMatchObject({ name: 'ApiError' });
  expect(client.sent).toHaveLength(tries);
});

test.each([
  ['seconds', () => '30'],
  ['a date', () => new Date(Date.now() + 30_000).toUTCString()],
])('Retry-After is waited for, given as %s', async (_, retryAfter) => {
  jest.useFakeTimers({ now: 0, doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate'] });
  let onRetry: () => void;
  const waits = new Promise<void>((resolve) => {
    onRetry = resolve;
  });
  const client = answering([refusal(429, { 'Retry-After': retryAfter() }), OK], { onRetry });
  const calling = client.call('getMe');
  await waits;
  await jest.advanceTimersByTimeAsync(29_900);
  expect(client.sent).toHaveLength(1);
  await jest.advanceTimersByTimeAsync(200);
  await calling;
  expect(client.sent).toHaveLength(2);
});

test('a silent server is given up on, and a signal ends a wait at once', async () => {
  const silent = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject));
  await expect(answering([silent], { timeoutMs: 5, retries: 0 }).call('getMe')).rejects.toMatchObject({
    status: 0,
    message: expect.stringContaining('did not answer in time'),
  });

  const stop = new AbortController();
  const client = answering([refusal(429, { 'Retry-After': '100' })], {
    onRetry: () => stop.abort(new Error('Enough')),
  });
  await expect(client.call('getMe', { signal: stop.signal })).rejects.toThrow('Enough');
});

test.each(['{"success":true,"data":[', '<html>'])('the answer %s is no success', async (text) => {
  await expect(answering([() => new Response(text)]).call('listProjects')).rejects.toThrow(/cut short/);
});

test('an id cannot lead to another route', async () => {
  const client = answering([OK]);
  for (const finding_uuid of ['', '..', undefined]) {
    await expect(client.call('deleteFinding', { path: { finding_uuid } })).rejects.toThrow('path.finding_uuid');
  }
  await client.call('getFinding', { path: { finding_uuid: '../me?a' } });
  expect(client.sent).toMatchObject([{ address: `${url}/api/v1/findings/..%2Fme%3Fa` }]);
});

test('a key is never sent over plain http, nor repeated in an error', () => {
  expect(() => createClient({ url: 'http://assay.example.com' })).toThrow('Use https');
  expect(() => createClient({ url, key: 'asy_secret\n' })).toThrow(
    /^The API key is empty, or has a stray character\.$/,
  );
});
