import { randomBytes } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { createClient } from '../../../shared/api-client/index.ts';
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
  expect(toBucket.map(({ headers }) => new Headers(headers).has('Authorization'))).toEqual([false]);
});
