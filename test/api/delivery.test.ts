import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { PDF } from '../support/samples.ts';

const { admin, make } = await instanceForFile();
const { project, manager, pentester, client } = await make.engagement();

const reports = `/projects/${project.uuid}/reports`;
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const newFinding = async (fields = {}) =>
  `/findings/${(await make.finding(project, { status: 'done', ...fields })).uuid}`;

test('evidence downloads byte for byte through a five-minute link, and never as a page', async () => {
  const [path, page] = [`${await newFinding()}/evidence`, '<script>alert(1)</script>'];
  const options = { type: 'text/html', fields: { caption: 'Größe' } };
  const evidence = await dataOf(pentester.api.upload(path, page, "größe; x='1'.html", options), 201);
  expect(evidence).toMatchObject({
    filename: "größe; x='1'.html",
    content_type: 'text/html',
    caption: 'Größe',
    sha256: sha256(page),
  });

  const { url } = await dataOf(client.api.get(`${path}/${evidence.id}?redirect=false`));
  expect(new URL(url).searchParams.get('X-Amz-Expires')).toBe('300');
  const download = await fetch(url);
  expect(await download.text()).toBe(page);
  expect(download.headers.get('content-type')).toBe('application/octet-stream');
  expect(download.headers.get('content-disposition')).toMatch(
    /^attachment; filename="[\w .]+"; filename\*=UTF-8''gr%C3%B6/,
  );

  await dataOf(pentester.api.delete(`${path}/${evidence.id}`));
  expect([await dataOf(admin.get(path)), (await fetch(url)).status]).toEqual([[], 404]);
});

test("staff comments are internal unless they say otherwise, and a client's never are", async () => {
  const path = `${await newFinding()}/comments`;
  await dataOf(pentester.api.post(path, { body: 'Internal' }), 201);
  await dataOf(pentester.api.post(path, { body: ' Shared\n', internal: false }), 201);
  await dataOf(client.api.post(path, { body: 'Thanks', internal: true }), 201);
  expect((await admin.post(path, { body: ' ' })).body.errors).toEqual({ body: ['The body field is required.'] });

  expect((await admin.get(path)).body.total).toBe(3);
  expect(await dataOf(client.api.get(path))).toMatchObject([
    { body: ' Shared\n', user: { id: pentester.id, name: pentester.name } },
    { body: 'Thanks', internal: false },
  ]);
});

test("a retest goes from the client's request to the tester's verdict", async () => {
  const path = await newFinding({ title: 'Confidential weakness' });
  const retest = await dataOf(client.api.post(`${path}/retests`, { note: 'Patched' }), 201);
  expect((await client.api.post(`${path}/retests`)).status).toBe(409);
  expect(await dataOf(pentester.api.get('/retests'))).toMatchObject([
    { id: retest.id, finding: { title: 'Confidential weakness' } },
  ]);

  const answer = () => pentester.api.patch(`${path}/retests/${retest.id}`, { verdict: 'partial', note: 'One left' });
  expect([(await answer()).status, (await answer()).status]).toEqual([200, 409]);
  expect(await dataOf(client.api.get(`${path}/retests`))).toMatchObject([
    { note: 'Patched', verdict_note: 'One left', user: { id: client.id } },
  ]);
  expect((await dataOf(admin.get(`${path}/history`)))[0].changes).toEqual({
    remediation_stage: { from: null, to: 'partial' },
  });
  expect(await dataOf(pentester.api.get('/retests'))).toEqual([]);
});

test.each([
  ['docx', 'PK'],
  ['pdf', '%P'],
])('a %s report is frozen once made, and reaches the client when published', async (format, signature) => {
  const path = await newFinding();
  const report = await dataOf(pentester.api.post(reports, { format }), 201);
  await dataOf(admin.patch(path, { title: 'Changed afterwards' }));
  await dataOf(manager.api.patch(`${reports}/${report.id}`, { published: true }));

  const { bytes } = await client.api.get(`${reports}/${report.id}/download`);
  expect([bytes.toString('latin1', 0, 2), bytes.length, sha256(bytes)]).toEqual([
    signature,
    report.size,
    report.sha256,
  ]);
  await dataOf(manager.api.delete(`${reports}/${report.id}`));
  expect(await dataOf(client.api.get(reports))).toEqual([]);
});

test('a report with drafts cannot be published', async () => {
  const { id } = await dataOf(admin.post(reports, { format: 'docx', include_drafts: true }), 201);
  expect(Object.keys((await admin.patch(`${reports}/${id}`, { published: true })).body.errors)).toEqual(['published']);
});

test('an uploaded report must be what its name says', async () => {
  for (const [content, name] of [
    [PDF, 'final.docx'],
    ['Words', 'final.pdf'],
  ]) {
    expect((await admin.upload(`${reports}/upload`, content, name)).status).toBe(422);
  }
});

test('the starter is taken back as a house template, and makes reports until it is deleted', async () => {
  const { bytes } = await admin.get('/templates/reports/starter');
  const template = await dataOf(manager.api.upload('/templates/reports', bytes, 'House style.docx'), 201);
  expect(await dataOf(pentester.api.get('/templates/reports'))).toMatchObject([{ name: 'House style' }]);
  expect((await manager.api.upload('/templates/reports', bytes.subarray(0, 500), 'cut.docx')).status).toBe(422);

  const makeReport = (format) => admin.post(reports, { format, template_id: template.id });
  expect([(await makeReport('docx')).status, (await makeReport('pdf')).status]).toEqual([201, 422]);
  await dataOf(manager.api.delete(`/templates/reports/${template.id}`));
  expect((await makeReport('docx')).status).toBe(422);
});
