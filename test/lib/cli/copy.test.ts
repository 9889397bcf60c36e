import { afterAll, expect, test } from '@jest/globals';
import { dataOf, unique } from '../../support/builders.ts';
import { instanceForFile, startTestInstance } from '../../support/instance.ts';
import { assayCommand, inFrontOf } from './command-process.ts';
import { OLD_KEY, oldApi } from './old-api.ts';

const assay = await instanceForFile();
const stops = [];
afterAll(() => Promise.all(stops.map((stop) => stop())));

const read = (path) => dataOf(assay.admin.get(path));
const named = (list, search) => read(`${list}?search=${search}`);
const findingsOf = ({ uuid }) => read(`/projects/${uuid}/findings?include=details`);

const copyFrom = (from, { key = OLD_KEY, to = assay.url, flags = ['--json'], as = assay.admin } = {}) =>
  assayCommand(['copy', '--from', from, to, ...flags], { ASSAY_API_KEY: as.key, ASSAY_SOURCE_KEY: key });

const counts = (copied, already_there = 0, failed = 0) => ({ copied, already_there, failed });
const LEVELS = { impact: 'high', probability: 'low' };

test('another instance arrives whole and with no mail, and neither a dry run nor a second run stores anything', async () => {
  const old = await startTestInstance();
  stops.push(old.stop);
  const word = unique('copy');
  const category = await dataOf(old.admin.post('/categories', { name: word }), 201);
  const company = await old.make.company({ company_name: word, city: 'Bern', custom_fields: { tier: 1 } });
  await old.make.user('client', company);
  const template = await old.make.template({
    title: word,
    risks: 'Loss',
    categories: [category.id],
    project_types: [2],
  });
  const settings = { name: word, status: 'completed', start_date: '2026-01-05', client_visible: false };
  const project = await old.make.project({ ...settings, client_id: company.id, type_id: 2 });
  await old.make.project({ name: `${word} empty` });
  const hosts = [{ endpoint: 'a.example.com', port: 443 }];
  const texts = {
    poc: ' =1\r\n',
    status: 'done',
    remediation_stage: 'partial',
    cvss_score: 0,
    extra_fields: { a: [1] },
  };
  const first = await old.make.finding(project, { ...texts, affected_hosts: hosts, categories: [category.id] });
  const fromTemplate = { template_id: template.id, risks: null };
  const second = await dataOf(old.admin.post(`/projects/${project.uuid}/findings/template`, fromTemplate), 201);
  await old.admin.patch(`/projects/${project.uuid}/findings/order`, { findings: [{ uuid: first.uuid, order: 9 }] });

  const copy = (...flags) => copyFrom(old.url, { key: old.admin.key, flags: ['--json', ...flags] });
  const all = { clients: counts(1), templates: counts(1), projects: counts(2), findings: counts(2), faults: [] };
  expect(await copy('--dry-run')).toMatchObject({ code: 0, json: all });
  expect([await named('/clients', word), JSON.stringify(await read('/categories')).includes(word)]).toEqual([
    [],
    false,
  ]);

  const left_out = [{ what: expect.stringContaining('portal users'), of: [{ name: word }] }];
  expect(await copy()).toMatchObject({ code: 0, json: { ...all, left_out } });
  const [, copied] = await named('/projects', word);
  expect(copied).toMatchObject({ ...settings, type_id: 2, client: { name: word } });
  expect(await read(`/clients/${copied.client_id}`)).toMatchObject({
    city: 'Bern',
    custom_fields: { tier: 1 },
    users: [],
  });
  expect(await findingsOf(copied)).toMatchObject([
    { title: second.title, risks: null, vulnerability: { title: word } },
    { ...texts, title: first.title, affected_hosts: hosts, categories: [{ name: word }] },
  ]);

  await assay.admin.patch(`/projects/${copied.uuid}`, { name: 'Renamed since' });
  await old.make.finding(project);
  expect((await copy()).json).toMatchObject({
    clients: counts(0, 1),
    templates: counts(0, 1),
    projects: counts(0, 2),
    findings: counts(1, 2),
  });
  expect([(await findingsOf(copied)).length, assay.mails()]).toEqual([3, []]);
});

function firm(word) {
  const projects = ['p1', 'p2'].map((uuid) => ({ uuid, name: word }));
  const finding = (uuid, more = {}) => ({
    uuid,
    title: 'Twin',
    ...LEVELS,
    project: projects[0],
    extra_fields: [],
    ...more,
  });
  const user = { id: 1, name: 'Ann', email: 'ann@example.com' };
  return {
    clients: [1, 2, 3].map((id) => ({ id, company_name: word, industry_id: 4, custom_fields: [], users: [] })),
    templates: [{ id: 8, title: word, ...LEVELS, cvss_score: '7.5', categories: [40, 41], project_types: [1] }],
    projects,
    findings: [
      finding('f1', { user, categories: [{ id: 40, name: 'injection attacks' }] }),
      finding('f2'),
      finding('f3'),
    ],
    finding,
  };
}

test('a source that gives no more than it must is copied, through its 429s, and what it withholds is listed', async () => {
  const word = unique('copy');
  let requests = 0;
  const source = await oldApi(
    firm(word),
    (_, response) => ++requests % 3 === 0 && response.writeHead(429, { 'retry-after': '0' }).end(),
  );
  const { code, stdout } = await copyFrom(source.url, { flags: [] });
  expect([code, source.unknownRequests]).toEqual([0, []]);
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(/^Left out: the industry, of client/),
    expect.stringMatching(/^Left out: categories .* of template/),
    expect.stringMatching(/^Left out: project types .* of template/),
    expect.stringMatching(/^Left out: the client, .* of project .*\(p1\), project .*\(p2\)\.$/),
    ...['3 clients', '1 template', '2 projects', '3 findings'].map(
      (all) => `${all} copied, 0 already there, 0 failed.`,
    ),
    '',
  ]);
  expect(await named('/templates/vulnerabilities', word)).toMatchObject([{ cvss_score: 7.5, categories: [{ id: 1 }] }]);
  const [finding] = await findingsOf((await named('/projects', word))[1]);
  expect(finding.extra_fields).toEqual({
    copied_from: `${new URL(source.url).host}/projects/p1/findings/f1`,
    first_written_by: 'Ann',
  });
});

test('a run that fails part-way is finished by the next, with nothing twice, long after its keys have expired', async () => {
  const word = unique('copy');
  let isDown = true;
  const source = await oldApi(
    firm(word),
    ({ url }, response) => isDown && url.endsWith('/f3') && response.writeHead(401).end(),
  );
  const failed = await copyFrom(source.url);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/2 findings copied.*got 401.*run it again/s) });

  isDown = false;
  const forgetful = await inFrontOf(
    assay,
    ({ request }) => void Reflect.deleteProperty(request.headers, 'idempotency-key'),
  );
  expect(await copyFrom(source.url, { to: forgetful })).toMatchObject({
    code: 0,
    json: { clients: counts(0, 3), templates: counts(0, 1), projects: counts(0, 2), findings: counts(1, 2) },
  });
  expect((await named('/projects', word)).map(({ findings_count }) => findings_count)).toEqual([0, 3]);
});

test('a refused field costs only itself, a bad item only itself, and each is listed in every run', async () => {
  const { projects, finding } = firm(unique('copy'));
  const findings = [
    finding('long', { description: 'x'.repeat(100_001) }),
    finding('odd', { impact: 'dire' }),
    finding('lost'),
  ];
  const clients = [1, 2, 3, 4, 5].map((id) => ({ id, company_name: 'Many' }));
  const source = await oldApi(
    { clients, projects, findings },
    ({ url }, response) => url.endsWith('/lost') && response.writeHead(500).end(),
  );
  const faults = (reason) => [
    { reason: 'GET /clients counts 5 items, but only 4 could be read.' },
    { id: 'long', reason: expect.stringContaining(reason) },
    { id: 'odd', reason: expect.stringContaining('impact') },
    { id: 'lost', reason: expect.stringContaining('500') },
  ];
  expect(await copyFrom(source.url)).toMatchObject({
    code: 2,
    json: { findings: counts(1, 0, 2), faults: faults('100,000 bytes') },
  });
  expect((await copyFrom(source.url)).json.faults).toMatchObject(faults('without its description'));
});

test('a copy needs both keys, and that of an admin here', async () => {
  const { url } = await oldApi({});
  const runs = [{ key: '' }, { key: 'wrong' }, { as: (await assay.make.user('manager')).api }].map((how) =>
    copyFrom(url, how),
  );
  expect((await Promise.all(runs)).map(({ json }) => json.error)).toEqual([
    expect.stringContaining('ASSAY_SOURCE_KEY'),
    expect.stringMatching(/^The source cannot be read.*401/),
    expect.stringContaining("admin's key"),
  ]);
});

test("released findings arrive in a firm that requires review, and no assignee's id is taken for one of its own", async () => {
  const word = unique('copy');
  const { projects, finding } = firm(word);
  const source = await oldApi({
    projects: [projects[0]],
    findings: [finding('f1', { status: 'done', assignee_id: 1 })],
  });
  await dataOf(assay.admin.patch('/settings', { review_required: true }));
  const { json } = await copyFrom(source.url).finally(() => assay.admin.patch('/settings', { review_required: false }));

  expect(json.left_out).toContainEqual(expect.objectContaining({ what: 'the assignee' }));
  expect(await findingsOf((await named('/projects', word))[0])).toMatchObject([{ status: 'done', assignee: null }]);
});
