import { expect, test } from '@jest/globals';
import { sha256 } from '../../shared/domain/secrets.ts';
import { edited } from '../../shared/markdown/edits.ts';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { PDF, PNG } from '../support/samples.ts';

const { admin, make } = await instanceForFile();

const TOKEN = sha256('token');
const pathOf = (project, rest = '') => `/projects/${project.uuid}${rest}`;
const problemsOf = (project, api = admin) => dataOf(api.get(pathOf(project, '/release-check')));
const placesOf = (problems) => problems.map(({ kind, finding, field }) => [finding?.number ?? null, field, kind]);
const addDone = (project, fields = {}) =>
  make.finding(project, { status: 'done', description: 'Bad.', remediation: 'Mend.', ...fields });

test('every field that a client reads is checked, and no draft, deleted finding or note for staff', async () => {
  const project = await make.project({
    scope: { in_scope: ['a.test'] },
    executive_summary: 'For {{client.name}}',
    description: 'TBD',
  });
  const plan = await dataOf(admin.upload(pathOf(project, '/evidence'), PNG, 'plan.png'), 201);
  const placed = `![Plan](evidence:${plan.id})`;
  await dataOf(
    admin.put(pathOf(project, '/narrative'), { sections: [{ title: 'TBD', body: `${placed} __init__.py` }] }),
  );
  const { uuid } = await addDone(project, {
    title: `Leak of Bearer ${TOKEN}`,
    status: 'in-progress',
    poc: placed,
    http_excerpts: 'TODO ..\\..\\boot.ini',
    remediation: ' ',
    internal_notes: 'TODO',
    affected_hosts: [{ endpoint: 'b.test' }, { endpoint: 'a.test' }],
    extra_fields: { request: [{ header: `Bearer ${TOKEN}` }] },
  });
  await dataOf(admin.upload(`/findings/${uuid}/evidence`, PNG, 'a.png', { fields: { caption: 'TODO' } }), 201);
  await dataOf(admin.delete(`/findings/${(await addDone(project, { poc: 'TODO' })).uuid}`));
  await addDone(project, { status: 'draft', poc: 'TODO' });

  const problems = await problemsOf(project);

  expect(placesOf(problems)).toEqual([
    [null, 'executive_summary', 'placeholder'],
    [null, 'description', 'unfinished'],
    [null, 'sections.0.title', 'unfinished'],
    [null, 'sections.0.body', 'altered_text'],
    [1, 'status', 'unfinished'],
    [1, 'remediation', 'unfinished'],
    [1, 'title', 'secret'],
    [1, 'poc', 'missing_picture'],
    [1, 'affected_hosts', 'out_of_scope'],
    [1, 'extra_fields', 'secret'],
    [1, 'evidence', 'unfinished'],
    [null, 'status', 'drafts_left_out'],
  ]);
  expect(JSON.stringify(problems)).not.toContain(TOKEN.slice(0, 10));
  const { body } = await admin.get(pathOf(project, '/release-check?per_page=10&page=2'));
  expect([body.data, body.total]).toEqual([problems.slice(10), 12]);
});

test('a fix applies to the version that was checked, and leaves nothing to find', async () => {
  const project = await make.project();
  const { uuid, poc } = await addDone(project, { poc: `😀 Bearer ${TOKEN}`, internal_notes: 'Seen' });
  await dataOf(admin.patch(`/findings/${uuid}`, { internal_notes: 'Seen twice' }));
  const [{ fix }] = await problemsOf(project);

  const mended = await dataOf(
    admin.patch(`/findings/${uuid}`, { poc: edited(poc, fix.edits) }, { 'if-match': fix.etag }),
  );

  expect(mended.poc).toBe('😀 Bearer [REDACTED]');
  expect(await problemsOf(project)).toEqual([]);
});

test('another client is named only to those who may see that client', async () => {
  const { project, company, pentester } = await make.engagement();
  await make.company({ company_name: 'North Wind' });
  await addDone(project, { poc: `As at North Wind, so at ${company.company_name}.` });

  expect(await problemsOf(project)).toMatchObject([{ message: 'It names another client: North Wind.' }]);
  expect(await problemsOf(project, pentester.api)).toEqual([]);
});

test('a report counts the problems of what it holds, and where review is required only force publishes it', async () => {
  const { project, manager, client } = await make.engagement({ executive_summary: 'TBD' });
  const reports = pathOf(project, '/reports');
  const clean = await addDone(project);
  await make.company({ company_name: 'South Wind' });
  await addDone(project, { title: 'As at South Wind', poc: 'TODO' });
  await addDone(project, { status: 'draft', poc: 'TODO' });
  const made = [];
  for (const options of [{}, { finding_uuids: [clean.uuid] }, { kind: 'summary' }, { kind: 'attestation' }]) {
    made.push(await dataOf(admin.post(reports, { format: 'docx', ...options }), 201));
  }
  made.push(await dataOf(admin.upload(`${reports}/upload`, PDF, 'final.pdf'), 201));
  expect(made.map(({ problem_count }) => problem_count)).toEqual([3, 1, 2, 0, null]);

  const publish = async ({ id }, fields = {}) =>
    (await manager.api.patch(`${reports}/${id}`, { published: true, ...fields })).status;
  expect(await publish(made[0])).toBe(200);
  await dataOf(admin.patch(pathOf(project), { review_required: true }));
  expect(await Promise.all(made.map((report) => publish(report)))).toEqual([200, 409, 409, 200, 200]);
  expect(await publish(made[1], { force: true })).toBe(200);

  expect((await dataOf(client.api.get(reports))).map(({ problem_count }) => problem_count)).toEqual([
    null,
    null,
    null,
    null,
  ]);
});
