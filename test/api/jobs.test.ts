import { expect, test } from '@jest/globals';
import { LIMITS } from '../../shared/domain/limits.ts';
import { dataOf, unique } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { ASYNC, endOf, lapse, resultOf, rewrite, sendFile, startUpload, until } from '../support/jobs.ts';
import { erasables } from './proofs/erasables.ts';
import { isBatch, mentions, refuse } from './proofs/faults.ts';
import { asLargeUpload, csvOf, titlesOf } from './proofs/sample-files.ts';

const assay = await instanceForFile({ waits: { progress: 0 } });
const { admin, aws, make } = assay;
const { tracesOf } = erasables(assay);

const findingsOf = ({ uuid }, tail = '') => `/projects/${uuid}/findings${tail}`;
const startImport = (api, project, csv, headers?) => startUpload(api, findingsOf(project, '/import-csv'), csv, headers);
const titlesIn = async (project) => (await dataOf(admin.get(findingsOf(project)))).map(({ title }) => title);
const loseMessages = () => aws.intercept({ operation: 'SendMessage' }, refuse);

test('a job ends with what its request would have answered, and leaves only that behind', async () => {
  const [project, csv] = [await make.project(), `${csvOf(['Good'])}\nBad,extreme,low`];
  const path = findingsOf(project, '/import-csv?dry_run=true');
  const accepted = await startUpload(admin, path, csv);

  expect(accepted.headers.get('location')).toBe(`/api/v1/jobs/${accepted.data.id}`);
  expect(accepted.data).toMatchObject({ kind: 'import', status: 'queued', progress: null, result: null });
  expect(await resultOf(admin, accepted)).toEqual({ status: 200, body: (await admin.upload(path, csv)).body });
  await until(async () => (await tracesOf(accepted.data.id)).length === 3);
  const left = await tracesOf(accepted.data.id);
  expect(left.map((name) => /job\/|receipt\/|results\//.exec(name)[0]).sort()).toEqual([
    'job/',
    'receipt/',
    'results/',
  ]);
});

test('a fault in the query is answered at once, and one in the file fails the job', async () => {
  const project = await make.project();
  expect((await startUpload(admin, findingsOf(project, '/import-csv?dry_run=maybe'), 'x')).status).toBe(422);

  const job = await endOf(admin, (await startImport(admin, project, 'no,header')).data.id);

  expect(job).toMatchObject({
    status: 'failed',
    result: { status: 422, body: { errors: { file: expect.any(Array) } } },
  });
});

test('an upload that goes by way of the 303 becomes a job too', async () => {
  const project = await make.project();
  expect((await resultOf(admin, startImport(admin, project, asLargeUpload(csvOf(['Large']))))).status).toBe(200);
  expect(await titlesIn(project)).toEqual(['Large']);
});

test.each([
  ['an import', (project) => startImport(admin, project, csvOf(titlesOf('More', 30)))],
  ['a follow-up', ({ uuid }) => admin.post(`/projects/${uuid}/follow-up`, { name: 'Again' }, ASYNC)],
])('%s tells how far it has come', async (_, start) => {
  const project = await make.project();
  await dataOf(admin.upload(findingsOf(project, '/import-csv'), csvOf(titlesOf('Row', 30), { status: 'done' })));
  const secondBatch = aws.hold(
    (call) => isBatch(call) && mentions(call, 'shelf') && mentions(call, 'PutRequest') && mentions(call, ' 29'),
  );
  const { id } = await dataOf(start(project), 202);

  const progress = await until(async () => (await dataOf(admin.get(`/jobs/${id}`))).progress);

  expect(progress).toEqual({ done: 25, total: 30 });
  expect((await dataOf(admin.get('/jobs')))[0]).toMatchObject({ id, status: 'running', progress });
  secondBatch.release();
  expect(await endOf(admin, id)).toMatchObject({ status: 'succeeded', progress: null });
});

test("an export is the request's own file, which a read-only client may start, and lasts an hour", async () => {
  const { project, client } = await make.engagement();
  await Promise.all([make.finding(project, { status: 'done' }), make.finding(project)]);
  const [reader, path] = [await make.key(client, { read_only: true }), findingsOf(project, '/export')];
  const { id } = await dataOf(reader.get(path, ASYNC), 202);

  const { url, filename } = (await endOf(reader, id)).result.body.data;

  expect(filename).toBe(`${project.name} findings.csv`);
  expect(Buffer.from(await (await fetch(url)).arrayBuffer())).toEqual((await reader.get(path)).bytes);
  await assay.sweep();
  expect((await fetch(url)).status).toBe(200);

  await rewrite(
    assay,
    ({ sk }) => sk === `job/${id}`,
    ({ end }) => ({ end: { ...end, at: '2020-01-01T00:00:00.000Z' } }),
  );
  await lapse(assay, id);
  await until(async () => (await fetch(url)).status === 404);
  expect((await endOf(reader, id)).result.body.data).toEqual({ url: null, filename });
});

test('a workbook is exported as a job too', async () => {
  const project = await make.project();
  await make.finding(project);
  const { body } = await resultOf(admin, admin.get(findingsOf(project, '/export?format=xlsx'), ASYNC));

  const workbook = Buffer.from(await (await fetch(body.data.url)).arrayBuffer());

  const imported = await dataOf(
    admin.upload(findingsOf(project, '/import-csv?dry_run=true'), workbook, body.data.filename),
  );
  expect(imported).toMatchObject({ success_count: 1, error_count: 0 });
});

test('a key gives the same job until that fails, and is one key with and without the header', async () => {
  const { project, pentester } = await make.engagement();
  const [{ api }, headers, csv] = [pentester, { 'idempotency-key': unique('key') }, csvOf(['Once'])];
  const failed = await dataOf(startImport(api, project, 'no,header', headers), 202);
  await endOf(api, failed.id);

  const answers = await Promise.all([1, 2, 3].map(() => dataOf(startImport(api, project, csv, headers), 202)));
  const { id, result } = await endOf(api, answers[0].id);

  expect(answers.map((job) => job.id)).toEqual([id, id, id]);
  expect((await dataOf(api.get('/jobs'))).map((job) => job.id)).toEqual([id, failed.id]);
  expect((await api.upload(findingsOf(project, '/import-csv'), csv, 'upload.csv', { headers })).body).toEqual(
    result.body,
  );
  expect((await startImport(api, project, csvOf(['Other']), headers)).status).toBe(422);
  expect(await titlesIn(project)).toEqual(['Once']);
});

test('a job that waits is held to the rights of the time when it runs', async () => {
  const { project, pentester } = await make.engagement();
  const revoked = await make.key(pentester);
  const lost = loseMessages();
  const { id } = await dataOf(startImport(revoked, project, csvOf(['Never'])), 202);
  await dataOf(admin.delete(`/api-keys/${revoked.keyId}`));
  lost.remove();

  await lapse(assay, id);

  expect((await endOf(pentester.api, id)).result.status).toBe(401);
  expect(await titlesIn(project)).toEqual([]);
});

test('a job is shown for 7 days, and only while its project is', async () => {
  const { project, pentester } = await make.engagement();
  const { api } = pentester;
  const [old, recent] = [
    await dataOf(api.get('/templates/vulnerabilities/export', ASYNC), 202),
    await dataOf(api.get(findingsOf(project, '/export'), ASYNC), 202),
  ];
  await Promise.all([endOf(api, old.id), endOf(api, recent.id)]);

  await rewrite(
    assay,
    ({ sk }) => sk === `job/${old.id}`,
    () => ({ created_at: '2020-01-01T00:00:00.000Z' }),
  );
  expect((await dataOf(api.get('/jobs'))).map(({ id }) => id)).toEqual([recent.id]);
  await dataOf(admin.delete(`/projects/${project.uuid}/members/${pentester.id}`));

  expect((await api.get('/jobs')).body).toMatchObject({ data: [], total: 0 });
  for (const { id } of [old, recent]) expect((await api.get(`/jobs/${id}`)).status).toBe(404);
});

test('a user has only so many unfinished jobs', async () => {
  const { id, api } = await make.user('pentester');
  const note = (index) => ({
    pk: 'open-jobs',
    sk: `${String(id).padStart(12, '0')}/${index}`,
    format: 1,
    doc: '{"due_at":"9"}',
  });
  await Promise.all(Array.from({ length: LIMITS.unfinishedJobs }, (_, index) => assay.table.put(note(index))));

  const { status, body } = await api.get('/templates/vulnerabilities/export', ASYNC);

  expect([status, body.message]).toEqual([409, expect.stringContaining('50 unfinished jobs')]);
});

test("a purge erases the results, exports, waiting requests and offered files of its client's projects", async () => {
  const word = unique('erased');
  const company = await make.company({ company_name: word });
  const project = await make.project({ client_id: company.id, status: 'archived' });
  await resultOf(admin, startImport(admin, project, csvOf([word])));
  await resultOf(admin, admin.get(findingsOf(project, '/export'), ASYNC));
  const file_id = (await sendFile(admin, csvOf([word]), 'offered.csv')).id;
  await dataOf(admin.post(findingsOf(project, '/import-csv?dry_run=true'), { file_id }));
  const lost = loseMessages();
  await dataOf(startImport(admin, project, csvOf([word])), 202);
  lost.remove();
  const before = (await tracesOf(word)).join();
  for (const place of [/results\//, /export\/1/, /scratch\/files\//, /jobs\/[\w-]+\/file/])
    expect(before).toMatch(place);

  const { body } = await resultOf(admin, admin.post(`/clients/${company.id}/purge`, { confirm: word }, ASYNC));

  expect(body.data).toMatchObject({ projects: 1, findings: 1 });
  // The purge's own request names the client, and goes just after its end.
  await until(async () => !(await tracesOf(word)).some((name) => name.startsWith('scratch/library/')));
  expect(await tracesOf(word)).toEqual([]);
});
