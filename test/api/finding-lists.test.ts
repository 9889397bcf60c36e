import { expect, test } from '@jest/globals';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { findingsCsv } from '../support/samples.ts';

const { admin, make } = await instanceForFile();

const listOf = ({ uuid }) => `/projects/${uuid}/findings`;
const titlesOf = async (path) => (await dataOf(admin.get(path))).map(({ title }) => title);
const importRows = async (project, rows) =>
  (await dataOf(admin.upload(`${listOf(project)}/import-csv`, findingsCsv(rows)))).imported_findings;

const team = await make.team();
const [older, newer] = [await make.project({ team_id: team.id }), await make.project({ team_id: team.id })];
await make.finding(older, { title: 'A', poc: 'ΟΔΟΣ 100%', impact: 'critical', due_date: '2001-01-01' });
await make.finding(newer, {
  title: 'B',
  description: 'οδοσήμανση',
  status: 'done',
  remediation_stage: 'completed',
  due_date: '2001-01-01',
});
await make.finding(older, { title: 'C', risks: 'οδος', impact: 'low', probability: 'low', due_date: '2999-01-01' });

test.each([
  ['', ['B', 'C', 'A']],
  [`search=${encodeURIComponent('οδος')}`, ['B', 'A']],
  ['search=0%25', ['A']],
  ['status=DONE', ['B']],
  ['impact=low&status=', ['C']],
  ['risk=high', ['B', 'A']],
  ['remediation_stage=not_started', ['C', 'A']],
  ['overdue=true', ['A']],
  [`project_id=${older.id}`, ['C', 'A']],
  ['project_id=-4', []],
])('the list of all findings with %j gives %j, whole and page by page', async (query, titles) => {
  const path = `/findings?team_id=${team.id}&${query}`;
  expect(await titlesOf(path)).toEqual(titles);
  for (const page of [1, 2, 3]) {
    const { body } = await admin.get(`${path}&per_page=2&page=${page}`);
    expect([body.data.map(({ title }) => title), body.total]).toEqual([
      titles.slice(2 * page - 2, 2 * page),
      titles.length,
    ]);
  }
});

test("a project's statistics cover all its findings, whatever the filters", async () => {
  const { body } = await admin.get(`${listOf(older)}?impact=low&include=details`);
  expect(body).toMatchObject({ total: 1, data: [{ title: 'C', risks: 'οδος' }] });
  expect(body.stats).toEqual({
    total: 2,
    by_status: { draft: 2, 'in-progress': 0, done: 0 },
    by_impact: { informational: 0, low: 1, medium: 0, high: 0, critical: 1 },
    by_risk: { Informational: 0, Low: 1, Medium: 0, High: 1, Critical: 0 },
    by_remediation_stage: { not_started: 2, requested: 0, in_progress: 0, completed: 0, partial: 0 },
  });
  expect(await dataOf(admin.get(listOf(older)))).not.toContainEqual(
    expect.objectContaining({ poc: expect.anything() }),
  );
});

test('moved findings are merged with the others across shelves, ties go by id, and a new one goes last', async () => {
  const project = await make.project();
  const rows = await importRows(project, 260);
  const moves = [
    [259, 0],
    [0, 1000],
    [255, 3],
    [1, 3],
  ];
  await dataOf(
    admin.patch(`${listOf(project)}/order`, {
      findings: moves.map(([index, order]) => ({ uuid: rows[index].uuid, order })),
    }),
  );
  await make.finding(project, { title: 'New' });

  const titles = await titlesOf(listOf(project));
  expect(titles).toHaveLength(261);
  expect(titles.slice(0, 5)).toEqual(['Row 260', 'Row 2', 'Row 3', 'Row 256', 'Row 4']);
  expect(titles.slice(-3)).toEqual(['Row 259', 'Row 1', 'New']);
  expect(await titlesOf(`${listOf(project)}?per_page=100&page=3`)).toEqual(titles.slice(200));
  expect((await dataOf(admin.get(`/findings/${rows[0].uuid}`))).order).toBe(1000);
});

test('a long list is compressed only for a caller who accepts that', async () => {
  const project = await make.project();
  await importRows(project, 60);
  const encodingFor = async (accepted) =>
    (await admin.get(listOf(project), { 'accept-encoding': accepted })).headers.get('content-encoding');
  expect([await encodingFor('br, gzip'), await encodingFor('identity'), await encodingFor('gzip;q=0')]).toEqual([
    'gzip',
    null,
    null,
  ]);
});

test('an export comes as a download in each format, follows the filters, and is audited', async () => {
  const path = `${listOf(older)}/export?impact=critical`;
  const csv = await admin.get(path);
  expect(csv.headers.get('content-disposition')).toMatch(/^attachment; filename=".* findings\.csv"/);
  expect(csv.text.trimEnd().split('\r\n')).toHaveLength(2);
  expect((await admin.get(`${path}&format=json`)).body).toMatchObject({ total: 1, data: [{ poc: 'ΟΔΟΣ 100%' }] });
  expect((await admin.get(`${path}&format=sarif`)).body.runs[0].results).toHaveLength(1);

  const log = await dataOf(admin.get(`/audit-log?project_id=${older.id}&per_page=3`));
  expect(log.map(({ action }) => action)).toEqual(Array(3).fill('project.exported'));
});

test('an exported CSV or SARIF file can be imported into another project', async () => {
  for (const [format, route] of [
    ['csv', 'import-csv'],
    ['sarif', 'import-scan'],
  ]) {
    const copy = await make.project();
    const { bytes } = await admin.get(`${listOf(older)}/export?format=${format}`);
    await dataOf(admin.upload(`${listOf(copy)}/${route}`, bytes));
    expect((await titlesOf(listOf(copy))).sort()).toEqual(['A', 'C']);
  }
});

test('an order that was given out past the limit can be sent back, and no higher one', async () => {
  const project = await make.project();
  const move = ({ uuid }, order: number) =>
    admin.patch(`/projects/${project.uuid}/findings/order`, { findings: [{ uuid, order }] });
  const first = await make.finding(project);
  expect((await move(first, 2 ** 31)).body.errors['findings.0.order'][0]).toContain('2,147,483,647');
  await dataOf(move(first, 2 ** 31 - 1));

  const next = await make.finding(project);

  expect([next.order, (await move(next, next.order)).status]).toEqual([2 ** 31, 200]);
  expect((await move(next, next.order + 1)).status).toBe(422);
});
