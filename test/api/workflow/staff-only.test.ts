import { expect, test } from '@jest/globals';
import { ENDPOINTS } from '../../../shared/contract/index.ts';
import { STAFF_ONLY_NAMES } from '../../../shared/domain/staff-only.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { sampleRequests, sendSample } from '../../support/sample-requests.ts';

const assay = await instanceForFile();
const { admin, make } = assay;
const side = await make.engagement();
const { project, manager, pentester, client } = side;

const MARKER = 'zebrafish';

// The markers in the fields that name people are the names of people who do nothing else.
const marked = await Promise.all([make.user('admin'), make.user('admin'), make.user('admin')]);
for (const { id } of marked) await dataOf(admin.patch(`/users/${id}`, { name: `${MARKER} ${id}` }));
const [assignee, requester, reviewer] = marked;

async function mark({ uuid }) {
  const path = `/findings/${uuid}`;
  await dataOf(admin.patch(path, { internal_notes: MARKER, assignee_id: assignee.id }));
  return dataOf(requester.api.post(`${path}/review`, { action: 'request', reviewer_id: reviewer.id, note: MARKER }));
}

const markedFinding = async (inProject, fields) => mark(await make.finding(inProject, fields));
const requestFor = sampleRequests({ ...assay, make: { ...make, finding: markedFinding } });

const released = () => make.finding(project, { status: 'done' }, pentester.api);

test('the markers stand in every staff-only field, and a client gets null for each', async () => {
  const forStaff = await mark(await released());
  const forClient = await dataOf(client.api.get(`/findings/${forStaff.uuid}`));

  expect(STAFF_ONLY_NAMES.filter((name) => !forStaff[name])).toEqual([]);
  expect(STAFF_ONLY_NAMES.filter((name) => forClient[name] !== null)).toEqual([]);
});

test('no route that is open to a client gives away a marker', async () => {
  const open = ENDPOINTS.filter(({ route }) => route.access.roles?.includes('client'));
  const variants = { exportFindings: ['csv', 'sarif'].map((format) => `?format=${format}`) };
  await mark(await released());

  const leaks = await Promise.all(
    open.map(async (endpoint) => {
      const request = await requestFor(endpoint, side, client);
      const queries = variants[endpoint.name] ?? [request.query || '?include=details', request.query];
      const answers = [];
      for (const query of queries) answers.push(await sendSample(client.api, { ...request, query }));
      return answers.some(({ text }) => text.includes(MARKER)) ? endpoint.name : [];
    }),
  );

  expect(open.length).toBeGreaterThan(25);
  expect(leaks.flat()).toEqual([]);
});

test('a client finds nothing by them, and is refused the filters that name them', async () => {
  await mark(await released());
  const found = async (by, query) => (await by.get(`/findings?${query}`)).body;

  expect((await found(manager.api, `q=${MARKER}`)).total).toBeGreaterThan(0);
  expect([(await found(client.api, `q=${MARKER}`)).total, (await found(client.api, `search=${MARKER}`)).total]).toEqual(
    [0, 0],
  );
  for (const query of [`assignee_id=${assignee.id}`, 'review_state=requested', 'waiting_for_me=true', 'deleted=true']) {
    expect((await client.api.get(`/findings?${query}`)).status).toBe(403);
  }
});

test("a change to them alone changes nothing in a client's answers, the ETag included", async () => {
  const finding = await released();
  const paths = [`/findings/${finding.uuid}`, `/projects/${project.uuid}/findings?sort=-updated_at`, '/dashboard'];
  const seen = () =>
    Promise.all(paths.map((path) => client.api.get(path).then(({ text, headers }) => [text, headers.get('etag')])));
  const before = await seen();

  await mark(finding);

  expect(await seen()).toEqual(before);
  const accepted = await client.api.put(`${paths[0]}/acceptance`, { reason: 'Known' }, { 'if-match': before[0][1] });
  expect(accepted.status).toBe(200);
});

test.each([
  'Internal notes,Assignee,Reviewer',
  'Internal note,Assignees,Reviewers',
  'Internal comments,Internal note,Review state',
])('a spreadsheet puts %s in no field that a client reads', async (headers) => {
  const file = `title,impact,probability,status,${headers}\nRow,low,low,done,${MARKER},${MARKER},${MARKER}\n`;
  const [{ uuid }] = (await dataOf(admin.upload(`/projects/${project.uuid}/findings/import-csv`, file)))
    .imported_findings;

  expect((await dataOf(admin.get(`/findings/${uuid}`))).internal_notes).toBe(MARKER);
  expect((await client.api.get(`/findings/${uuid}`)).text).not.toContain(MARKER);
});
