import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { assayCommand, inFrontOf, overHttp } from './command-process.ts';

const assay = await instanceForFile();
const run = overHttp(assay);
const HEADER = 'title,impact,probability\n';

function fileWith(name: string, content: string | Buffer) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

const titlesIn = async ({ uuid }) =>
  (await dataOf(assay.admin.get(`/projects/${uuid}/findings`))).map(({ title }) => title);

test('row errors are printed as plain text, and the good rows are stored', async () => {
  const project = await assay.make.project();
  const file = fileWith('f.csv', `${HEADER}Good,high,low\nBad,\u001b[31mextreme,low\n`);
  const { code, stdout } = await run('import', file, '--project', project.name);
  expect(code).toBe(2);
  expect(stdout).toMatch(/^Row 3: Invalid impact level: .*extreme.*\n1 finding imported, 1 row refused.\n$/);
  expect(stdout).not.toContain('\u001b');
  expect(await titlesIn(project)).toEqual(['Good']);
});

test('a scan over the upload limit is gzipped', async () => {
  const project = await assay.make.project();
  const results = [{ ruleId: 'weak-hash', level: 'error', message: { text: 'MD5 is used.' } }];
  const sarif = JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'Linter' } }, results }] });
  const file = fileWith('scan.txt', sarif + ' '.repeat(11_000_000));
  expect(await run('import', file, '--project', project.uuid, '--json')).toMatchObject({
    code: 0,
    json: { format: 'sarif', created_count: 1 },
  });
});

test("Nessus's CSV is taken as a scan, and a dry run stores nothing", async () => {
  const project = await assay.make.project();
  const csv =
    'Plugin ID,CVE,CVSS,Risk,Host,Protocol,Port,Name,Synopsis\n1,,,High,a.example.com,tcp,22,Old SSH,It is old.\n';
  const { stdout } = await run('import', fileWith('n.csv', csv), '--project', project.uuid, '--dry-run');
  expect(stdout).toMatch(/^nessus-csv: 1 finding created.*\nThis was a dry run/);
  expect(await titlesIn(project)).toEqual([]);
});

test("another scanner's CSV is imported as a scan once the API says what it is", async () => {
  const { uuid } = await assay.make.project();
  const file = fileWith('o.csv', 'IP,NVT OID,NVT Name,CVSS\n192.0.2.1,1.2.3,Old SSH,5.0\n');
  expect((await run('import', file, '--project', uuid)).stdout).toMatch(/^openvas: 1 finding created/);
});

test("a later scan's bad news is told in words, and --refresh acts on it", async () => {
  const { uuid } = await assay.make.project();
  const scan = (rows, ...flags) =>
    run('import', fileWith('n.csv', `Plugin ID,Risk,Name\n${rows}\n`), '--project', uuid, ...flags);
  await scan('1,Low,Old SSH\n2,Low,Old TLS');
  expect((await scan('1,High,Old SSH\n3,PASSED,Audit')).stdout.split('\n')).toEqual([
    'No longer reported: Old TLS',
    'Rated higher than before: Old SSH',
    expect.stringMatching(/0 updated, 1 unchanged\. Left out: 1 result /),
    expect.stringContaining('--refresh'),
    '',
  ]);
  expect((await scan('1,High,Old SSH', '--refresh')).stdout).toMatch(
    /^Updated: Old SSH\n.*1 updated, 0 unchanged\.\n$/s,
  );
});

test('an import whose answer is lost is asked for again, and stored once', async () => {
  let lost = 0;
  const url = await inFrontOf(assay, async ({ request, response, forward }) => {
    if (request.method !== 'POST' || lost++ > 0) return false;
    await forward();
    response.destroy();
    return true;
  });
  const { code } = await run('import', fileWith('t.csv', `${HEADER}Once,low,low`), url, '--as', 'templates');
  expect([code, lost]).toEqual([0, 2]);
  expect(await dataOf(assay.admin.get('/templates/vulnerabilities'))).toHaveLength(1);
});

test("a refusal is given in the API's own words", async () => {
  const { uuid } = await assay.make.project();
  const { code, json } = await run('import', fileWith('f.csv', 'title\nAlone'), '--project', uuid, '--json');
  expect([code, json.error]).toEqual([1, expect.stringMatching(/got 422: .*impact/)]);
});

test('without a key, the command says where it belongs', async () => {
  expect(await assayCommand(['import', 'f.csv', assay.url])).toMatchObject({
    code: 1,
    stderr: 'Put an API key in ASSAY_API_KEY.\n',
  });
});
