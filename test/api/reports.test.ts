import { expect, test } from '@jest/globals';
import { readDocx } from '../functions/render/read-report.ts';
import { aScreenshot } from '../functions/render/sample-report.ts';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { PDF } from '../support/samples.ts';

const { admin, make } = await instanceForFile();
const { project, manager, pentester, client } = await make.engagement({ name: 'Web shop' });

const reports = `/projects/${project.uuid}/reports`;
const done = (fields) => make.finding(project, { status: 'done', ...fields });
const low = await done({ title: 'The low one', impact: 'low', internal_notes: 'hush', assignee_id: manager.id });
const critical = await done({ title: 'The critical one', impact: 'critical', probability: 'high' });
const third = await done({ title: 'The third one' });
const draft = await make.finding(project, { title: 'The draft' });

const textOf = async (bytes) => (await readDocx(bytes)).texts().join('\n');

async function made(fields) {
  const item = await dataOf(pentester.api.post(reports, { format: 'docx', ...fields }), 201);
  return { item, text: await textOf((await admin.get(`${reports}/${item.id}/download`)).bytes) };
}

test('a report holds the chosen findings in the order asked for, says that it is a selection, and is described', async () => {
  const finding_uuids = [low.uuid, critical.uuid.toUpperCase()];
  const { item, text } = await made({ title: 'Spring test', version: '1.2', sort: 'risk', finding_uuids });

  expect(text).toMatch(/a selection.*#2 The critical one.*#1 The low one/s);
  expect(text).not.toMatch(new RegExp(`The third one|hush|${manager.name}`));
  expect(item).toMatchObject({
    title: 'Spring test',
    version: '1.2',
    kind: 'full',
    filename: `Spring test 1.2 ${item.created_at.slice(0, 10)}.docx`,
    uploaded: false,
    user: { id: pentester.id, name: pentester.name },
    findings_count: 2,
  });
  expect((await dataOf(admin.get(reports)))[0]).toEqual(item);
});

test("a draft, another project's finding, no finding, and a template for another kind are refused", async () => {
  const foreign = await make.finding(await make.project(), { status: 'done' });
  const refusal = async (fields) => (await admin.post(reports, { format: 'docx', ...fields })).body.errors;

  for (const finding_uuids of [[low.uuid, draft.uuid], [foreign.uuid], [], ['7']]) {
    expect(Object.keys(await refusal({ finding_uuids }))).toEqual([expect.stringMatching(/^finding_uuids/)]);
  }
  expect(await refusal({ kind: 'summary', template_id: 1 })).toEqual({
    template_id: [expect.stringContaining('full')],
  });
});

test("a report has the firm's name and language, the narrative's pictures, and the answered retests", async () => {
  await dataOf(admin.patch('/settings', { firm_name: 'Lantern', language: 'de' }));
  const plan = await dataOf(admin.upload(`/projects/${project.uuid}/evidence`, aScreenshot(30, 20), 'plan.png'), 201);
  const sections = [{ title: 'Method', body: `By {{firm.name}}.\n\n![](evidence:${plan.id})` }];
  await dataOf(admin.put(`/projects/${project.uuid}/narrative`, { sections }));
  const retests = `/findings/${third.uuid}/retests`;
  for (const note of ['Still there.', 'Still there today.']) {
    const { id } = await dataOf(client.api.post(retests, { note: 'Please look.' }), 201);
    await dataOf(manager.api.patch(`${retests}/${id}`, { verdict: 'not_fixed', note }));
  }
  const { text } = await made({});

  expect(text).toMatch(/By Lantern\.\n\nAbbildung 1: plan\.png.*Still there\..*Still there today\./s);
  expect(text).toContain(manager.name);
  expect(text).not.toMatch(/Please look|Auswahl/);
});

test('a preview is the report, and leaves none behind', async () => {
  const before = await dataOf(admin.get(reports));
  const { url } = await dataOf(pentester.api.post(`${reports}/preview`, { format: 'docx', kind: 'summary' }));
  const preview = await textOf(new Uint8Array(await (await fetch(url)).arrayBuffer()));

  expect(await dataOf(admin.get(reports))).toEqual(before);
  expect(preview).toBe((await made({ kind: 'summary' })).text);
});

test('an upload keeps its name, and takes a title and a version', async () => {
  const fields = { title: 'Final', version: '2.0' };
  const item = await dataOf(admin.upload(`${reports}/upload`, PDF, 'signed.pdf', { fields }), 201);

  expect(item).toMatchObject({ ...fields, filename: 'signed.pdf', uploaded: true, kind: null, findings_count: null });
});
