import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { findingsCsv, sarif } from '../support/samples.ts';

const { admin, make } = await instanceForFile();

async function newList() {
  const list = `/projects/${(await make.project()).uuid}/findings`;
  return { list, read: () => dataOf(admin.get(`${list}?include=details`)) };
}

test('good rows are stored in order and bad ones reported, and a dry run says the same and stores nothing', async () => {
  const { list, read } = await newList();
  const file = `${findingsCsv(2)}Bad,extreme,low\n`;
  const dry = await dataOf(admin.upload(`${list}/import-csv?dry_run=true`, file));
  expect(await read()).toEqual([]);

  const { body } = await admin.upload(`${list}/import-csv`, file);
  expect(body.message).toBe('CSV import completed. 2 findings imported, 1 errors.');
  expect(dry).toEqual({
    ...body.data,
    imported_findings: body.data.imported_findings.map((row) => ({ ...row, uuid: null })),
  });
  expect(await read()).toMatchObject(
    body.data.imported_findings.map(({ title, uuid }, index) => ({ title, uuid, number: index + 1 })),
  );
});

test('a warning counts the rows whose title is already there, deleted findings aside', async () => {
  const { list, read } = await newList();
  await admin.upload(`${list}/import-csv`, findingsCsv(3), 'findings.tsv');
  await admin.delete(`/findings/${(await read())[0].uuid}`);
  const { warnings } = await dataOf(admin.upload(`${list}/import-csv?dry_run=true`, findingsCsv(5)));
  expect(warnings).toEqual([expect.stringMatching(/^2 rows .* already in the project.* 3, 4\.$/)]);
});

test("another tool's library is imported whatever its name, and a second time with a warning", async () => {
  const library = '- details: [{ locale: en, title: From PwnDoc, description: <p><b>Bold</b></p> }]';
  const send = () => dataOf(admin.upload('/templates/vulnerabilities/import', library, 'library'));
  const [{ id }] = (await send()).imported_templates;
  expect(await dataOf(admin.get(`/templates/vulnerabilities/${id}`))).toMatchObject({ description: '**Bold**' });
  expect((await send()).warnings.at(-1)).toMatch(/^1 row .* already in the library/);
});

test('a dry run uses up its Idempotency-Key like any other request', async () => {
  const { list } = await newList();
  const upload = (query) =>
    admin.upload(`${list}/import-csv${query}`, findingsCsv(1), 'a.csv', { headers: { 'idempotency-key': 'dry' } });
  expect(await dataOf(upload('?dry_run=true'))).toEqual(await dataOf(upload('?dry_run=true')));
  expect(Object.keys((await upload('')).body.errors)).toEqual(['Idempotency-Key']);
});

const DAMAGED_PART = '--b\r\nbad header\r\n\r\nx\r\n';
const multipart = (body) => ({ body, headers: { 'content-type': 'multipart/form-data; boundary=b' } });
const part = (name) =>
  `--b\r\nContent-Disposition: form-data; name="${name}"; filename="a.csv"\r\n\r\n${findingsCsv(1)}\r\n`;

test.each([
  ['JSON', { json: {} }, 'multipart/form-data'],
  ['a form with no boundary', { body: 'x', headers: { 'content-type': 'multipart/form-data' } }, 'boundary'],
  ['a form that is cut short', multipart(part('file')), 'cut short'],
  ['a form with a damaged header', multipart(DAMAGED_PART), 'damaged'],
  ['a form with two damaged headers', multipart(`${DAMAGED_PART}${DAMAGED_PART}--b--\r\n`), 'damaged'],
  ['a form with another part only', multipart(`${part('other')}--b--`), 'required'],
  ['a form with two files', multipart(`${part('file')}${part('file')}--b--`), 'one file'],
])('%s is a 422 on file that names the cause', async (_, options, cause) => {
  const { list, read } = await newList();
  expect((await admin.send('POST', `${list}/import-csv`, options)).body.errors).toEqual({
    file: [expect.stringContaining(cause)],
  });
  expect(await read()).toEqual([]);
});

test.each([
  ['', 'a.csv', 'empty'],
  [findingsCsv(1), 'a.pdf', '.csv or .txt'],
  ['x'.repeat(10_480_001), 'a.csv', '10,480,000'],
])('file %# is refused with its cause', async (content, name, cause) => {
  const { body } = await admin.upload(`${(await newList()).list}/import-csv`, content, name);
  expect(body.errors).toEqual({ file: [expect.stringContaining(cause)] });
});

test('a second scan adds rules and hosts, keeps edits, revives nothing and lists what is absent', async () => {
  const { list, read } = await newList();
  const scan = (file, query = '') => dataOf(admin.upload(`${list}/import-scan${query}`, gzipSync(file), 'scan.gz'));
  await scan(sarif(['grows', 'a.js'], ['deleted', 'a.js'], ['fixed', 'a.js']));
  const byRule = Object.fromEntries(
    (await read()).map((finding) => [/grows|deleted|fixed/.exec(finding.title)[0], finding]),
  );
  await dataOf(admin.patch(`/findings/${byRule.grows.uuid}`, { title: 'Edited' }));
  await dataOf(admin.delete(`/findings/${byRule.deleted.uuid}`));

  const later = sarif(['grows', 'b.js'], ['deleted', 'b.js'], ['new', 'b.js']);
  const expected = {
    format: 'sarif',
    created_count: 1,
    updated_count: 1,
    unchanged_count: 1,
    absent: [{ uuid: byRule.fixed.uuid }],
  };
  expect(await scan(later, '?dry_run=true')).toMatchObject(expected);
  expect(await scan(later)).toMatchObject(expected);
  expect(await scan(later, '?min_severity=critical')).toMatchObject({
    created_count: 0,
    unchanged_count: 0,
    absent: expected.absent,
  });

  const findings = await read();
  expect(findings).toHaveLength(3);
  expect(findings.find(({ title }) => title === 'Edited').affected_hosts.map(({ endpoint }) => endpoint)).toEqual([
    'a.js',
    'b.js',
  ]);
});

test('one scan imported several times at once makes each finding once', async () => {
  const { list, read } = await newList();
  const results = await Promise.all(
    [1, 2, 3].map(() => dataOf(admin.upload(`${list}/import-scan`, sarif(['a', 'a.js'], ['b', 'a.js'])))),
  );
  expect(results.map(({ created_count }) => created_count).sort()).toEqual([0, 0, 2]);
  expect(await read()).toHaveLength(2);
});
