import { randomBytes } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { ENDPOINTS } from '../../shared/contract/index.ts';
import { LIMITS } from '../../shared/domain/limits.ts';
import { sha256 } from '../../shared/domain/secrets.ts';
import { dataOf, unique } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { rewrite, sendFile } from '../support/jobs.ts';
import { sampleRequests } from '../support/sample-requests.ts';
import { dyingAfter, isWrite, mentions } from './proofs/faults.ts';
import { csvOf, scanOf } from './proofs/sample-files.ts';

const assay = await instanceForFile();
const { admin, aws, bucket, make } = assay;
const home = await make.engagement();
const requestFor = sampleRequests(assay);

const newEvidencePath = async () => `/findings/${(await make.finding(home.project)).uuid}/evidence`;
const errorsOf = async (sent) => (await sent).body.errors;

test.each(ENDPOINTS.filter(({ route }) => route.upload))('$path takes a file by its id, once', async (endpoint) => {
  const { path, file } = await requestFor(endpoint, home, { id: 1 });
  const { id } = await sendFile(admin, file[0], file[1]);

  await dataOf(admin.post(path, { file_id: id }), endpoint.route.creates ? 201 : 200);

  expect(await errorsOf(admin.post(path, { file_id: id }))).toEqual({ file_id: [expect.stringMatching('been used')] });
  expect(await bucket.keys(`scratch/files/1/${id}`)).toEqual([]);
});

test('a file past the limit of a request is copied in parts, and comes back byte for byte', async () => {
  const [path, bytes] = [
    await newEvidencePath(),
    Buffer.concat([Buffer.from('\x89PNG', 'latin1'), randomBytes(11_000_000)]),
  ];
  const file = await sendFile(admin, bytes, 'Größe.png', { content_type: 'image/png' });
  expect(new URL(file.url).searchParams.get('X-Amz-SignedHeaders')).toBe('content-length;host');

  const { result, calls } = await aws.record(() => dataOf(admin.post(path, { file_id: file.id, caption: 'All' }), 201));

  expect(result).toMatchObject({
    filename: 'Größe.png',
    content_type: 'image/png',
    caption: 'All',
    sha256: sha256(bytes),
  });
  expect(Math.max(...calls.map((call) => call.bytes))).toBe(5 * 1024 * 1024);
  expect(sha256((await admin.get(`${path}/${result.id}`)).bytes)).toBe(sha256(bytes));
  // A picture of this size would take every report of the project past its limit.
  const stored = (await assay.table.items()).find(({ doc }) => doc?.includes(result.sha256));
  expect(JSON.parse(stored.doc).is_image).toBe(false);
});

test('a large file that is replaced while it is copied is refused, and nothing of it is kept', async () => {
  const path = await newEvidencePath();
  const file = await sendFile(admin, Buffer.alloc(LIMITS.fileBytes + 1));
  const before = await bucket.keys('data/');
  const numbering = aws.hold((call) => mentions(call, 'ids/evidence'));
  const answer = admin.post(path, { file_id: file.id });
  await numbering.reached;

  await fetch(file.url, { method: 'PUT', body: Buffer.alloc(6_000_000) });
  numbering.release();

  expect(await errorsOf(answer)).toEqual({ file_id: [expect.stringMatching('not of its size')] });
  expect(await bucket.keys('data/')).toEqual(before);
});

test("a file that is another's, unsent, expired or past its route's limit is a 422, beside other faults", async () => {
  const path = await newEvidencePath();
  const announce = (size) => dataOf(admin.post('/files', { filename: 'a.csv', size }), 201);
  const [foreign, expired, unsent] = await Promise.all([
    sendFile(home.manager.api, 'x'),
    sendFile(admin, 'x'),
    announce(5),
  ]);
  await rewrite(
    assay,
    ({ sk }) => sk === `file/${expired.id}`,
    () => ({ expires_at: '2020-01-01T00:00:00.000Z' }),
  );

  for (const file_id of [foreign.id, expired.id, unsent.id, 7, null]) {
    expect(Object.keys(await errorsOf(admin.post(path, { file_id, caption: 5 }))).sort()).toEqual([
      'caption',
      'file_id',
    ]);
  }
  for (const [route, limit] of [
    ['import-csv', LIMITS.fileBytes],
    ['import-scan', LIMITS.scanBytes],
  ]) {
    const sent = admin.post(`/projects/${home.project.uuid}/findings/${route}`, {
      file_id: (await announce(limit + 1)).id,
    });
    expect(await errorsOf(sent)).toEqual({ file_id: [expect.stringContaining(limit.toLocaleString('en'))] });
  }
});

test('a dry run and a refusal leave a file usable', async () => {
  const { uuid } = await make.project();
  const body = { file_id: (await sendFile(admin, csvOf(['Row']), 'rows.csv')).id };

  await dataOf(admin.post(`/projects/${uuid}/findings/import-csv?dry_run=true`, body));
  const before = await bucket.keys('data/');
  await dataOf(admin.post(`/projects/${uuid}/reports/upload`, body), 422);

  expect(await bucket.keys('data/')).toEqual(before);
  expect(await dataOf(admin.post(`/projects/${uuid}/findings/import-csv`, body))).toMatchObject({ success_count: 1 });
});

test('of two requests that have both read a file, one uses it', async () => {
  const paths = [await newEvidencePath(), await newEvidencePath()];
  const body = { file_id: (await sendFile(admin, 'Once')).id };
  const commits = paths.map(() => aws.hold((call) => isWrite(call) && mentions(call, 'used_by')));
  const answers = Promise.all(paths.map((path) => admin.post(path, body)));
  await Promise.all(commits.map(({ reached }) => reached));

  for (const { release } of commits) release();

  expect((await answers).map(({ status }) => status).sort()).toEqual([201, 422]);
  expect((await Promise.all(paths.map((path) => dataOf(admin.get(path))))).flat()).toHaveLength(1);
});

test('a scan by file_id that dies after any write is finished by its repeat', async () => {
  for (let writes = 1, isDead = true; isDead; writes += 1) {
    const list = `/projects/${(await make.project()).uuid}/findings`;
    const [body, headers] = [
      { file_id: (await sendFile(admin, scanOf(['Rule']))).id },
      { 'idempotency-key': unique('key') },
    ];
    const send = () => admin.post(`${list}/import-scan`, body, headers);

    isDead = (await dyingAfter(aws, writes, send)).status !== 200;

    expect(await dataOf(send())).toMatchObject({ created_count: 1 });
    expect(await dataOf(admin.get(list))).toHaveLength(1);
  }
});
