import { describe, expect, test } from '@jest/globals';
import { after, DAY } from '../../../shared/domain/time.ts';
import { clearAbandonedFollowUps } from '../../../shared/store/follow-ups.ts';
import { dataOf, unique } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { sarif } from '../../support/samples.ts';
import { erasables } from '../proofs/erasables.ts';
import { dyingAfter } from '../proofs/faults.ts';

const assay = await instanceForFile();
const { admin, aws, make } = assay;

const hosts = (...endpoints) => endpoints.map((endpoint) => ({ endpoint }));
const read = ({ uuid }) => dataOf(admin.get(`/findings/${uuid}`));
const merge = (into, ...others) =>
  admin.post(`/findings/${into.uuid}/merge`, { uuids: others.map(({ uuid }) => uuid) });
const scan = (project, ...results) =>
  dataOf(admin.upload(`/projects/${project.uuid}/findings/import-scan`, sarif(...results), 'scan.sarif'));

async function withPicture(finding, content) {
  const { id } = await dataOf(admin.upload(`/findings/${finding.uuid}/evidence`, content, 'shot.txt'), 201);
  return dataOf(admin.patch(`/findings/${finding.uuid}`, { poc: `![Shot](evidence:${id})` }));
}

async function linkedFile({ uuid, poc }) {
  return (await admin.get(`/findings/${uuid}/evidence/${poc.match(/evidence:(\d+)/)[1]}`)).text;
}

describe('a merge', () => {
  test('gathers hosts, identifiers and proof, whose links outlive the erasure of the other finding', async () => {
    const project = await make.project();
    const into = await make.finding(project, { affected_hosts: hosts('a.test'), extra_fields: { CVEs: 'CVE-2024-1' } });
    const fields = { title: 'Other', affected_hosts: hosts('a.test', 'b.test'), extra_fields: { cve: ['CVE-2024-2'] } };
    const other = await withPicture(await make.finding(project, fields), 'The picture');

    const merged = await dataOf(merge(into, other));
    await dataOf(admin.delete(`/findings/${other.uuid}?purge=true`));

    expect(merged).toMatchObject({
      affected_hosts: hosts('a.test', 'b.test'),
      extra_fields: { CVEs: 'CVE-2024-1, CVE-2024-2' },
      poc: expect.stringMatching(/^## Other\n/),
    });
    expect(await linkedFile(merged)).toBe('The picture');
  });

  test("takes the other's scanner rule, until that one is restored", async () => {
    const project = await make.project();
    const [into, other] = (await scan(project, ['one', 'a.js'], ['two', 'b.js'])).imported_findings;
    await dataOf(merge(into, other));

    expect((await scan(project, ['two', 'c.js'])).updated_findings).toEqual([into]);
    await dataOf(admin.post(`/findings/${other.uuid}/restore`));
    expect((await scan(project, ['two', 'd.js'])).updated_findings).toEqual([other]);
  });

  test('releases no draft, and reaches into no other project', async () => {
    const project = await make.project();
    const [done, draft] = await Promise.all([make.finding(project, { status: 'done' }), make.finding(project)]);

    expect((await merge(done, draft)).status).toBe(409);
    expect((await merge(draft, await make.finding(await make.project()))).status).toBe(422);
    expect((await merge(draft, draft)).status).toBe(422);
  });
});

describe('a follow-up', () => {
  test('starts from the open findings, as drafts with their own evidence', async () => {
    const { project, manager, pentester, client } = await make.engagement();
    const done = { status: 'done', due_date: '2030-01-01' };
    const open = await withPicture(
      await make.finding(project, { ...done, remediation_stage: 'partial' }),
      'Still here',
    );
    await Promise.all([make.finding(project), make.finding(project, { ...done, remediation_stage: 'completed' })]);

    const next = await dataOf(manager.api.post(`/projects/${project.uuid}/follow-up`, { name: 'Next year' }), 201);
    await dataOf(admin.delete(`/findings/${open.uuid}?purge=true`));

    const list = `/projects/${next.uuid}/findings?include=details`;
    const copies = await dataOf(pentester.api.get(list));
    expect(next.previous_project).toEqual({ uuid: project.uuid, name: project.name });
    expect(copies).toMatchObject([
      { status: 'draft', remediation_stage: null, due_date: null, previous_finding: { uuid: open.uuid } },
    ]);
    expect(await linkedFile(copies[0])).toBe('Still here');
    expect(await dataOf(client.api.get(list))).toEqual([]);

    await dataOf(admin.patch(`/projects/${project.uuid}`, { client_visible: false }));
    expect((await dataOf(client.api.get(`/projects/${next.uuid}`))).previous_project).toBeNull();
  });

  test('that died is cleared away', async () => {
    const [project, name] = [await make.project(), unique('abandoned')];
    await make.finding(project, { status: 'done' });
    const { tracesOf } = erasables(assay);

    await dyingAfter(aws, 4, () => admin.post(`/projects/${project.uuid}/follow-up`, { name }));

    expect(await dataOf(admin.get(`/projects?search=${name}`))).toEqual([]);
    expect(await tracesOf(name)).not.toEqual([]);
    await clearAbandonedFollowUps(after(new Date().toISOString(), DAY));
    expect(await tracesOf(name)).toEqual([]);
  });
});

test("a template saved from a finding holds nothing of the client's", async () => {
  const secret = unique('secret');
  const finding = await make.finding(await make.project(), {
    description: 'Kept',
    ...{ poc: secret, http_excerpts: secret, internal_notes: secret, affected_hosts: hosts(secret) },
    extra_fields: { cwe: 'CWE-79', scanner: secret, rule_id: secret },
  });

  const answer = await admin.post(`/findings/${finding.uuid}/template`);

  expect(answer.data).toMatchObject({ title: (await read(finding)).title, description: 'Kept' });
  expect(answer.data.extra_fields).toEqual({ cwe: 'CWE-79' });
  expect(answer.text).not.toContain(secret);
});
