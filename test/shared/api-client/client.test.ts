import { randomBytes } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { Webhook } from 'standardwebhooks';
import { listenOnLoopback, readBody } from '../../../lib/local/loopback.ts';
import { createClient, verifyWebhook } from '../../../shared/api-client/index.ts';
import { instanceForFile } from '../../support/instance.ts';

const { url, admin, make } = await instanceForFile();

/** `meet` stands between the client and the network. */
function clientWith(meet = (_request, send) => send()) {
  const sent = [];
  function through(address, init) {
    sent.push({ address, ...init });
    return meet(sent.at(-1), () => fetch(address, init));
  }
  return { sent, ...createClient({ url, key: admin.key, retryDelayMs: 1, fetch: through }) };
}

async function allOf(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

const FINDING = { title: 'Once', impact: 'high', probability: 'low' };

test('a finding whose answer is lost is made once', async () => {
  const path = { project_uuid: (await make.project()).uuid };
  const client = clientWith(async (_, send) => {
    const answer = await send();
    return client.sent.length === 1 ? Promise.reject(new TypeError('fetch failed')) : answer;
  });
  await client.call('createFinding', { path, body: FINDING });
  expect(client.sent).toHaveLength(2);
  expect(await client.call('listProjectFindings', { path })).toMatchObject({ total: 1 });
});

test('a refusal has its status, its fields and its request id, and a stale etag is one', async () => {
  const client = clientWith();
  const path = { project_uuid: (await make.project()).uuid };
  await expect(client.call('createFinding', { path, body: { ...FINDING, title: '' } })).rejects.toMatchObject({
    status: 422,
    message: 'The title field is required.',
    fields: { title: ['The title field is required.'] },
    requestId: expect.any(String),
  });

  const { etag } = await client.call('getProject', { path });
  const rename = (name) => client.call('updateProject', { path, body: { name }, ifMatch: etag });
  await rename('First');
  await expect(rename('Second')).rejects.toMatchObject({ status: 412 });
});

test('a list is walked by its pages or its cursor, and no page is fetched before it is wanted', async () => {
  const project = await make.project();
  for (const title of 'abcde') await make.finding(project, { title });
  const client = clientWith();
  const input = { path: { project_uuid: project.uuid }, query: { per_page: 2 } };

  await client.list('listProjectFindings', input).next();
  expect(client.sent).toHaveLength(1);
  expect((await allOf(client.list('listProjectFindings', input))).map(({ title }) => title)).toEqual([...'abcde']);
  expect(await allOf(client.list('listAuditLog', { query: { project_id: project.id, per_page: 2 } }))).toHaveLength(6);
});

test('a file goes up and comes back whole and under its name, and the bucket never sees the key', async () => {
  const client = clientWith();
  const path = { finding_uuid: (await make.finding(await make.project())).uuid };
  const bytes = randomBytes(5_000_000);
  const { data } = await client.call('addEvidence', {
    path,
    body: { caption: 'Dump' },
    file: new File([bytes], 'größe.bin'),
  });
  const file = await client.download('downloadEvidence', { path: { ...path, evidence_id: data.id } });

  expect([data.caption, file.name, bytes.equals(Buffer.from(await file.arrayBuffer()))]).toEqual([
    'Dump',
    'größe.bin',
    true,
  ]);
  const toBucket = client.sent.filter(({ address }) => !address.startsWith(url));
  expect(toBucket.map(({ headers }) => new Headers(headers).has('Authorization'))).toEqual([false, false]);
});

const sarif = (padding: number) => {
  const results = [{ ruleId: 'weak-hash', level: 'error', message: { text: 'MD5 is used.' } }];
  return new File(
    [
      JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'Linter' } }, results }] }),
      ' '.repeat(padding),
    ],
    'scan.sarif',
  );
};

test('a large scan goes to the bucket once for its dry run and its import, and again once it has been used', async () => {
  const client = clientWith();
  const input = { path: { project_uuid: (await make.project()).uuid }, file: sarif(11_000_000) };
  const puts = () => client.sent.filter(({ method }) => method === 'PUT').length;

  await client.call('importScan', { ...input, query: { dry_run: true } });
  expect((await client.call('importScan', input)).data).toMatchObject({ created_count: 1 });
  expect(puts()).toBe(1);
  expect((await client.call('importScan', input)).data).toMatchObject({ unchanged_count: 1 });
  expect(puts()).toBe(2);
});

test("a file past its route's limit is refused before any of it is sent", async () => {
  const client = clientWith();
  await expect(client.call('importTemplates', { file: sarif(11_000_000) })).rejects.toThrow('10,480,000 bytes');
  expect(client.sent).toEqual([]);
});

test('a job is waited for through an outage, and its failure is thrown as a refusal', async () => {
  let refused = 0;
  const down = () => Promise.reject(new TypeError('fetch failed', { cause: { code: 'ECONNREFUSED' } }));
  const client = clientWith(({ address }, send) => (address.includes('/jobs/') && ++refused <= 2 ? down() : send()));
  const path = { project_uuid: (await make.project()).uuid };
  await expect(
    client.call('importFindings', { path, file: new File(['title\nAlone'], 'a.csv') }),
  ).rejects.toMatchObject({
    status: 422,
    request: expect.stringMatching(/^POST .*import-csv$/),
    fields: { file: [expect.stringContaining('impact')] },
  });
  expect(refused).toBeGreaterThan(2);
});

test('an export is made by a job, so that one which fails part-way is never taken for whole', async () => {
  const project = await make.project({ name: 'Größe' });
  await make.finding(project, FINDING);
  const client = clientWith();
  const file = await client.download('exportFindings', {
    path: { project_uuid: project.uuid },
    query: { format: 'csv' },
  });
  expect([file.name, await file.text()]).toEqual(['Größe findings.csv', expect.stringContaining(FINDING.title)]);
  expect(client.sent[0].headers.Prefer).toBe('respond-async');
});

test('a webhook is taken only with its own secret, body and time', () => {
  const [secret, other] = [1, 2].map(() => `whsec_${randomBytes(24).toString('base64')}`);
  const body = '{"type": "ping"}';
  const headersAt = (time: number) => ({
    'Webhook-Id': 'one',
    'webhook-timestamp': String(Math.floor(time / 1000)),
    'webhook-signature': new Webhook(secret).sign('one', new Date(time), body),
  });
  const headers = headersAt(Date.now());

  expect(verifyWebhook(secret, body, headers)).toEqual({ type: 'ping' });
  expect(verifyWebhook(secret, Buffer.from(body), new Headers(headers))).toEqual({ type: 'ping' });
  expect(() => verifyWebhook(other, body, headers)).toThrow('signature');
  expect(() => verifyWebhook(secret, '{"type":"ping"}', headers)).toThrow('signature');
  expect(() => verifyWebhook(secret, body, headersAt(Date.now() - 360_000))).toThrow('too old');
  expect(() => verifyWebhook('', body, headers)).toThrow('empty');
});

test('a webhook that the instance sends is verified', async () => {
  let hear: (request) => void;
  const heard = new Promise((resolve) => {
    hear = resolve;
  });
  const receiver = await listenOnLoopback(async (request, response) => {
    hear({ body: await readBody(request), headers: request.headers });
    response.end();
  });
  try {
    const client = clientWith();
    const { data } = await client.call('createWebhook', { body: { url: receiver.url, events: ['project.deleted'] } });
    await client.call('testWebhook', { path: { webhook_id: data.id } });
    const { body, headers } = await heard;
    expect(verifyWebhook(data.secret, body, headers)).toMatchObject({ type: 'ping', data: { webhook_id: data.id } });
  } finally {
    await receiver.stop();
  }
});
