import { expect, test } from '@jest/globals';
import { outputOf } from '../../support/aws-calls.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { expectOnlyConsistentReads } from './recount.ts';
import { csvOf, keptApart, titlesOf } from './sample-files.ts';

const assay = await instanceForFile();
const { admin, aws, make } = assay;

/** An engagement whose first findings have text too long to lie beside them. */
async function engagementOf(size: number) {
  const engagement = await make.engagement();
  const project = `/projects/${engagement.project.uuid}`;
  const importRows = (count: number, cells) =>
    dataOf(
      admin.upload(`${project}/findings/import-csv`, csvOf(titlesOf('Finding', count), { status: 'done', ...cells })),
    );
  const [{ uuid }, other] = (await importRows(10, { poc: keptApart('Proof') })).imported_findings;
  await importRows(size - 10, {});
  const api = engagement.manager.api;
  await api.get('/me');
  return { ...engagement, api, path: project, uuid, other: other.uuid, finding: `/findings/${uuid}` };
}

const [small, large] = await Promise.all([engagementOf(20), engagementOf(1100)]);

const isCounted = (call) => call.service === 'dynamodb' && call.function !== 'authorizer';

/** The DynamoDB calls that a request makes beyond its key's check, and the items that they give. */
async function costOf(send) {
  const items = [];
  const rule = aws.intercept(isCounted, async (_, forward) => {
    const answer = await forward();
    const { Item = [], Items = [], Responses = {} } = outputOf(answer);
    items.push(...[Item, Items, ...Object.values(Responses)].flat());
    return answer;
  });
  const { result, calls } = await aws.record(send);
  rule.remove();
  expect(result.body.success).toBe(true);
  const operations = calls.filter(isCounted).map(({ operation }) => operation);
  const counts = [...new Set(operations)]
    .sort()
    .map((name) => `${operations.filter((one) => one === name).length} ${name}`);
  return { calls: counts.join(', '), keys: items.map(({ pk, sk }) => `${pk.S} ${sk.S}`) };
}

const NEW = { title: 'New', impact: 'low', probability: 'low' };

const ROUTES = [
  ['reading a finding', '1 BatchGetItem', ({ api, finding }) => api.get(finding)],
  [
    'creating a finding',
    '1 BatchGetItem, 1 TransactWriteItems, 2 UpdateItem',
    ({ api, path }) => api.post(`${path}/findings`, NEW),
  ],
  [
    'editing a finding',
    '1 BatchGetItem, 1 TransactWriteItems',
    ({ api, finding }) => api.patch(finding, { impact: 'low' }),
  ],
  ['reading its history', '2 BatchGetItem, 1 Query', ({ api, finding }) => api.get(`${finding}/history`)],
  [
    'commenting on it',
    '1 BatchGetItem, 1 TransactWriteItems, 1 UpdateItem',
    ({ api, finding }) => api.post(`${finding}/comments`, { body: 'Seen' }),
  ],
  [
    'editing two findings',
    '3 BatchGetItem, 1 TransactWriteItems',
    ({ api, uuid, other }) => api.patch(`/findings?ids=${uuid},${other}`, { impact: 'critical' }),
  ],
  [
    "a page of a project's findings",
    '1 BatchGetItem, 2 Query',
    ({ api, path }) => api.get(`${path}/findings?per_page=10`),
  ],
  [
    'that page with details',
    '2 BatchGetItem, 2 Query',
    ({ api, path }) => api.get(`${path}/findings?per_page=10&include=details`),
  ],
  ['a page of all findings', '2 BatchGetItem, 1 GetItem, 3 Query', ({ api }) => api.get('/findings?per_page=10')],
  [
    'reordering',
    '5 BatchGetItem, 1 TransactWriteItems, 1 UpdateItem',
    ({ api, path, uuid }) => api.patch(`${path}/findings/order`, { findings: [{ uuid, order: 3 }] }),
  ],
  ['deleting a finding', '1 BatchGetItem, 1 TransactWriteItems', ({ api, finding }) => api.delete(finding)],
  ['restoring it', '1 BatchGetItem, 1 TransactWriteItems', ({ api, finding }) => api.post(`${finding}/restore`)],
  [
    'asking for its review',
    '1 BatchGetItem, 1 TransactWriteItems',
    ({ api, finding }) => api.post(`${finding}/review`, { action: 'request' }),
  ],
  ['the dashboard', '3 BatchGetItem, 1 Query', ({ api }) => api.get('/dashboard')],
  ['reading a project', '5 BatchGetItem, 1 GetItem', ({ api, path }) => api.get(path)],
  ['listing projects', '5 BatchGetItem, 1 GetItem, 1 Query', ({ api }) => api.get('/projects')],
  ['reading a client', '4 BatchGetItem, 2 GetItem, 2 Query', ({ api, company }) => api.get(`/clients/${company.id}`)],
  ['reading a team', '3 BatchGetItem, 1 GetItem, 2 Query', ({ api, team }) => api.get(`/teams/${team.id}`)],
  ["a team's statistics", '2 BatchGetItem, 1 GetItem, 1 Query', ({ api, team }) => api.get(`/teams/${team.id}/stats`)],
] as const;

test.each(ROUTES)('%s takes %s, in a project of 20 and of 1,100', async (_, calls, send) => {
  const costs = [await costOf(() => send(small)), await costOf(() => send(large))];

  expect(costs.map((cost) => cost.calls)).toEqual([calls, calls]);
});

test('importing ten findings reads each shelf once, to warn of titles that are there already', async () => {
  const send = ({ api, path }) => api.upload(`${path}/findings/import-csv`, csvOf(titlesOf('More', 10)));
  const calls = (queries) =>
    `2 BatchGetItem, 1 BatchWriteItem, 3 GetItem, ${queries} Query, 2 TransactWriteItems, 2 UpdateItem`;

  expect((await costOf(() => send(small))).calls).toBe(calls(3));
  expect((await costOf(() => send(large))).calls).toBe(calls(7));
});

test("checking a staff member's key takes one call, and a portal user's two", async () => {
  await small.client.api.get('/me');
  const callsFor = async (api) =>
    (await aws.record(() => api.get('/me'))).calls.filter((call) => call.function === 'authorizer').length;

  expect([await callsFor(small.api), await callsFor(small.client.api)]).toEqual([1, 2]);
});

const findingsAmong = (keys: string[]) => keys.filter((key) => /\/(shelf|text)\//.test(key));

test('projects, clients and team statistics are counted without reading a finding', async () => {
  const { path, company, team } = large;
  for (const counted of ['/projects', path, `/clients/${company.id}`, `/teams/${team.id}`, `/teams/${team.id}/stats`]) {
    const { keys } = await costOf(() => admin.get(counted));

    expect(keys).toContainEqual(expect.stringMatching(/tally$/));
    expect(findingsAmong(keys)).toEqual([]);
  }
});

test('a page of all findings reads only the project that it falls in, little more than it shows, and no text', async () => {
  const [newer, older] = [small, large].sort((a, b) => b.project.id - a.project.id);
  const { findings_count } = await dataOf(admin.get(newer.path));
  const pastNewer = Math.ceil(findings_count / 10) + 1;

  for (const [page, { project }] of [
    [1, newer],
    [pastNewer, older],
  ]) {
    const read = findingsAmong((await costOf(() => admin.get(`/findings?per_page=10&page=${page}`))).keys);

    expect(read.filter((key) => !key.startsWith(`project/${project.uuid.slice(0, 13)}/shelf/`))).toEqual([]);
    expect(read.length).toBeGreaterThanOrEqual(10);
    expect(read.length).toBeLessThanOrEqual(60);
  }
});

test('a whole list takes one query for each 250 findings, and reads no text', async () => {
  const { calls, keys } = await costOf(() => admin.get(`/findings?project_id=${large.project.id}`));

  // Five shelves, the project's link and its layout.
  expect(calls).toBe('2 BatchGetItem, 1 GetItem, 7 Query');
  expect(keys.filter((key) => key.includes('/text/'))).toEqual([]);
});

test('a page of comments or retests opens no long item of another page, for staff or a client', async () => {
  const { finding, client } = small;
  const long = 'Long. '.repeat(10_000);
  for (const internal of [true, false, true, false]) {
    await dataOf(admin.post(`${finding}/comments`, { body: long, internal }), 201);
    const { id } = await dataOf(admin.post(`${finding}/retests`, { note: long }), 201);
    await dataOf(admin.patch(`${finding}/retests/${id}`, { verdict: 'not_fixed' }));
  }

  for (const [api, list, total] of [
    [client.api, 'comments', 2],
    [admin, 'comments', 5],
    [admin, 'retests', 4],
  ]) {
    const { result, calls } = await aws.record(() => api.get(`${finding}/${list}?per_page=1&page=2`));

    expect(result.body).toMatchObject({ total, data: [list === 'comments' ? { body: long } : { note: long }] });
    expect(calls.filter(({ operation }) => operation === 'GetObject')).toHaveLength(1);
  }
});

test("a history's pages end with the finding's creation, once", async () => {
  const whole = await dataOf(admin.get(`${small.finding}/history`));
  const pages = await Promise.all(
    [...whole, 'past the end'].map((_, index) => admin.get(`${small.finding}/history?per_page=1&page=${index + 1}`)),
  );

  expect(whole.at(-1).action).toBe('created');
  expect(pages.flatMap(({ data }) => data)).toEqual(whole);
  expect(new Set(pages.map(({ body }) => body.total))).toEqual(new Set([whole.length]));
});

test('none of these requests scanned the table, and every read was consistent', () => expectOnlyConsistentReads(assay));
