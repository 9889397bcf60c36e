import { expect, test } from '@jest/globals';
import { dataOf, unique } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { FINDING } from '../support/samples.ts';

const { admin, anonymous, make, logs, table } = await instanceForFile();
const project = await make.project();
const list = `/projects/${project.uuid}/findings`;

const THINGS = [
  ['finding', async () => `/findings/${(await make.finding(project)).uuid}`, ['title', 'poc', 'risks']],
  ['project', async () => `/projects/${(await make.project()).uuid}`, ['name', 'description', 'executive_summary']],
  ['client', async () => `/clients/${(await make.company()).id}`, ['city', 'country', 'address']],
  ['template', async () => `/templates/vulnerabilities/${(await make.template()).id}`, ['title', 'poc', 'risks']],
];

test.each(THINGS)('edits of different fields of a %s all survive when sent at once', async (_, makePath, fields) => {
  const path = await makePath();
  await Promise.all(fields.map((field) => dataOf(admin.patch(path, { [field]: `New ${field}` }))));
  expect(await dataOf(admin.get(path))).toMatchObject(
    Object.fromEntries(fields.map((field) => [field, `New ${field}`])),
  );
});

test.each(THINGS)('of several writes to a %s with one ETag, exactly one wins', async (_, makePath, [field]) => {
  const path = await makePath();
  const etag = (await admin.get(path)).headers.get('etag');
  const answers = await Promise.all(
    ['a', 'b', 'c'].map((value) => admin.patch(path, { [field]: value }, { 'if-match': etag })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 412, 412]);

  const fresh = answers.find(({ status }) => status === 200).headers.get('etag');
  expect((await admin.patch(path, { [field]: 7 }, { 'if-match': etag })).status).toBe(412);
  expect((await admin.delete(path, { 'if-match': `${etag}, W/${fresh}` })).status).toBe(200);
});

test('a repeat with the same Idempotency-Key answers with the thing as it is now, until the key is a day old', async () => {
  const headers = { 'idempotency-key': unique('retry') };
  const first = await dataOf(admin.post(list, FINDING, headers), 201);
  await dataOf(admin.patch(`/findings/${first.uuid}`, { title: 'Edited' }));
  expect(await dataOf(admin.post(list, FINDING, headers), 201)).toMatchObject({ uuid: first.uuid, title: 'Edited' });
  expect(Object.keys((await admin.post(list, { ...FINDING, poc: 'Other' }, headers)).body.errors)).toEqual([
    'Idempotency-Key',
  ]);

  const receipt = (await table.items()).find(({ sk, doc }) => sk.startsWith('receipt/') && doc.includes(first.uuid));
  await table.put({
    ...receipt,
    doc: JSON.stringify({ ...JSON.parse(receipt.doc), expires_at: new Date().toISOString() }),
  });
  expect((await dataOf(admin.post(list, FINDING, headers), 201)).uuid).not.toBe(first.uuid);
});

test('a repeat no longer shows a project that its maker has lost sight of', async () => {
  const { team, manager } = await make.engagement();
  const post = () => manager.api.post('/projects', { name: 'Secret', team_id: team.id }, { 'idempotency-key': 'once' });
  await dataOf(post(), 201);
  await dataOf(admin.delete(`/teams/${team.id}/members/${manager.id}`));
  expect((await post()).status).toBe(404);
});

test.each([
  ['{"title": "Cut', 400, 'The body is not valid JSON.'],
  ['[]', 400, 'The body must be a JSON object.'],
  [`{"a":"${'x'.repeat(4_000_000)}"}`, 413, 'The body must not be larger than 4,000,000 bytes.'],
  ['', 422, 'The given data was invalid.'],
  [`\ufeff${JSON.stringify(FINDING)}`, 201, 'Finding created successfully.'],
])('body %# is answered with its own status and cause', async (body, status, message) => {
  expect(await admin.send('POST', list, { body })).toMatchObject({ status, body: { message } });
});

test('a broken body is judged only after the rights', async () => {
  const { api } = await make.user('pentester');
  expect((await api.send('POST', list, { body: '{' })).status).toBe(404);
  expect((await api.send('POST', '/clients', { body: '{' })).status).toBe(403);
});

test('an unknown route is a 404, and another method a 405 that names those allowed', async () => {
  expect((await admin.get('/nothing/here')).body.message).toBe('Route not found.');
  const { status, headers } = await admin.delete('/teams/my');
  expect([status, headers.get('allow')]).toEqual([405, 'GET']);
});

test('health and the description need no key', async () => {
  expect((await anonymous.get('/health')).body.version).toMatch(/^\d+\.\d+\.\d+/);
  expect((await anonymous.get('/openapi.json')).body.openapi).toBe('3.1.0');
});

test('the audit log pages by cursor, newest first, and names each deed by ids alone', async () => {
  const { id, name, api } = await make.user('admin');
  const finding = await make.finding(project, { title: 'Confidential' }, api);
  await dataOf(api.patch(`/findings/${finding.uuid}`, { title: 'Still confidential' }));
  await dataOf(api.delete(`/findings?ids=${finding.uuid}`));

  const first = (await admin.get(`/audit-log?user_id=${id}&per_page=2`)).body;
  const last = (await admin.get(`/audit-log?user_id=${id}&before=${first.meta.next}`)).body;
  expect(last.meta.next).toBeNull();
  expect([...first.data, ...last.data]).toEqual(
    ['deleted', 'updated', 'created'].map((verb) => ({
      action: `finding.${verb}`,
      user: { id, name },
      key_id: api.keyId,
      subject: { type: 'finding', id: finding.uuid },
      project_id: project.id,
      created_at: expect.any(String),
    })),
  );
});

test('the audit log reads on into earlier months', async () => {
  const items = await table.items();
  const installation = items.find(({ sk }) => sk === 'installation');
  const entry = items.find(({ pk }) => pk.startsWith('audit/'));
  const created_at = new Date(Date.now() - 100 * 86_400_000).toISOString();
  const old = { ...JSON.parse(entry.doc), cursor: `${created_at}abc`, created_at, project_id: 777 };
  await table.put({ ...installation, doc: JSON.stringify({ version: 1, created_at }) });
  await table.put({ ...entry, pk: `audit/${created_at.slice(0, 7)}`, sk: old.cursor, doc: JSON.stringify(old) });
  expect(await dataOf(admin.get('/audit-log?project_id=777'))).toHaveLength(1);
  expect((await admin.get(`/audit-log?before=${created_at.slice(0, 4)}-13-01T00:00:00.000Za`)).status).toBe(422);
});

test('logs are structured, carry the request id, and hold no key, token or text', async () => {
  const word = unique('confidential');
  await make.finding(project, { title: word });
  await admin.send('POST', list, { body: `{"title": ${word}}` });
  await admin.upload(`${list}/import-csv`, `title,severity\n"${word}`);
  const { headers } = await admin.get(`/findings?search=${word}`);
  await admin.get('/findings?per_page=1');

  const lines = logs.filter(({ source }) => source === 'findings').map(({ line }) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ request_id: headers.get('x-request-id'), route: 'GET /api/v1/findings', status: 200 }),
  );
  expect(logs.filter(({ line }) => line.includes(word) || /asyt?_\d/.test(line))).toEqual([]);
});

test('the description of the API may be cached, and nothing else', async () => {
  const { headers } = await anonymous.get('/openapi.json');
  const again = (tag: string) => anonymous.get('/openapi.json', { 'if-none-match': tag });

  expect(headers.get('cache-control')).toBe('public, max-age=300');
  expect(await again(`"other", W/${headers.get('etag')}`)).toMatchObject({ status: 304, text: '' });
  expect((await again('"other"')).status).toBe(200);
  expect((await admin.get('/me')).headers.get('cache-control')).toBe('no-store');
});
