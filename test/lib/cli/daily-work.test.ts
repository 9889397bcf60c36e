import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { exportFile } from '../../../lib/cli/export.ts';
import { findings } from '../../../lib/cli/findings.ts';
import { importFile } from '../../../lib/cli/import.ts';
import { explain } from '../../../lib/cli/outcome.ts';
import { report } from '../../../lib/cli/report.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { assayCommand, inFrontOf, overHttp } from './command-process.ts';

// Starting the command takes a second, so most cases call its work directly.
const assay = await instanceForFile();
const { admin, make, url } = assay;
const run = overHttp(assay);
process.env.ASSAY_API_KEY = admin.key;

const CRITICAL = { impact: 'critical', probability: 'critical' };
const failureOf = (work: Promise<unknown>) => work.then(() => 'It did not fail.', explain);

describe('assay findings', () => {
  test('prints a table in which a title cannot drive the terminal, and exits with 2 for an open finding', async () => {
    const project = await make.project();
    await make.finding(project, { title: 'Banner', impact: 'low', probability: 'low', due_date: '2099-01-31' });
    await make.finding(project, { title: 'SQL\u202einjection', ...CRITICAL, reference: 'WEB-01', status: 'done' });
    const { code, stdout } = await run('findings', '--project', project.name, '--sort', '-risk', '--fail-on', 'High');
    expect([code, ...stdout.split('\n')]).toEqual([
      2,
      'No.     Risk      Status  Remediation  Due         Title',
      'WEB-01  Critical  Done    Not started  -           SQL injection',
      '#1      Low       Draft   Not started  2099-01-31  Banner',
      '2 findings.',
      expect.stringMatching(/^Failed: 1 open finding of high risk or higher\./),
      '',
    ]);
  });

  test('the gate counts a draft at or above its level, and nothing that is fixed, accepted or filtered out', async () => {
    const project = await make.project();
    const high = await make.finding(project, { affected_hosts: [{ endpoint: 'https://a.example.com/x' }] });
    await make.finding(project, { ...CRITICAL, remediation_stage: 'completed' });
    const accepted = await make.finding(project, { ...CRITICAL, status: 'done' });
    await dataOf(admin.put(`/findings/${accepted.uuid}/acceptance`, { reason: 'It is being replaced.' }));

    const gate = (options) => findings(url, { project: project.uuid, ...options });
    expect(await gate({ failOn: 'high' })).toMatchObject({ faulty: true, result: { total: 3, failing: [high.uuid] } });
    expect(await gate({ failOn: 'critical' })).toMatchObject({ faulty: false, result: { failing: [] } });
    expect(await gate({ failOn: 'low', host: 'A.example.com' })).toMatchObject({ faulty: true, result: { total: 1 } });
    expect(await gate({ failOn: 'low', closed: true })).toMatchObject({ faulty: false, result: { total: 2 } });
    expect(await gate({ query: high.title })).toMatchObject({ faulty: false, result: { total: 1 } });
  });

  test('a list that is cut short, or a project that is not there, never passes the gate', async () => {
    const { uuid, name } = await make.project();
    const cut = await inFrontOf(assay, ({ response }) => response.end('{"success":true,"data":['));
    expect(await failureOf(findings(cut, { project: uuid, failOn: 'high' }))).toMatch(/cut short/);
    expect(await failureOf(findings(url, { project: name.slice(0, -1), failOn: 'high' }))).toContain(
      `Did you mean "${name}"?`,
    );
  });

  test('a list that a stage refuses as too long is read in pages', async () => {
    const project = await make.project();
    await make.finding(project);
    const refusing = await inFrontOf(
      assay,
      ({ request, response }) => !request.url.includes('per_page') && response.writeHead(413).end(),
    );
    expect(await findings(refusing, { project: project.uuid, failOn: 'high' })).toMatchObject({ faulty: true });
  });

  test('a dead key is named as the cause', async () => {
    expect(await assayCommand(['findings', url], { ASSAY_API_KEY: 'asy_gone' })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^GET \/findings got 401: .* expired or revoked: make a new one\.\n$/),
    });
  });
});

describe('assay export', () => {
  test("saves what the filters match in the format of the file's ending, for this user alone", async () => {
    const project = await make.project();
    await make.finding(project, { title: 'Wanted', ...CRITICAL });
    await make.finding(project);
    const output = join(scratchFolder(), 'open.sarif');
    writeFileSync(output, 'an earlier export');
    const { code } = await run('export', '--project', project.name, '--risk', 'critical', '--output', output);
    expect([code, statSync(output).mode & 0o777]).toEqual([0, 0o600]);
    expect(JSON.parse(readFileSync(output, 'utf8')).runs[0].results).toHaveLength(1);
  });

  test('a name from the server stays in the folder, and replaces nothing', async () => {
    const project = await make.project({ name: '../Shop: Müller' });
    const cwd = scratchFolder();
    const env = { ASSAY_URL: url, ASSAY_API_KEY: admin.key };
    writeFileSync(join(cwd, '__Shop_ Müller findings.csv'), 'mine');
    const { json } = await assayCommand(['export', '--project', project.uuid, '--json'], env, cwd);
    expect(json.file).toBe('__Shop_ Müller findings (2).csv');
    expect(readdirSync(cwd)).toHaveLength(2);
  });

  test('a workbook of the templates is one that assay import reads', async () => {
    await make.template();
    const output = join(scratchFolder(), 'library.xlsx');
    await exportFile(url, { templates: true, output });
    expect(readFileSync(output).toString('latin1', 0, 2)).toBe('PK');
    const { lines } = await importFile(output, url, { as: 'templates', refresh: false, dryRun: true });
    expect(lines).toContain('1 template imported, 0 rows refused.');
  });

  test('says what is wrong with its flags before it exports anything', async () => {
    const cases = [
      [{}, /--project, or .* --templates/],
      [{ templates: true, open: true }, /leave out --project and the filters/],
      [{ project: 'Shop', output: 'a.pdf' }, /no format pdf.*one of: csv/],
      [{ project: 'Shop', output: join(scratchFolder(), 'missing/a.csv') }, /missing is missing or cannot be written/],
    ];
    for (const [options, message] of cases) expect(await failureOf(exportFile(url, options))).toMatch(message);
  });
});

describe('assay report', () => {
  const FINISHED = { status: 'done', description: 'It is open.', remediation: 'Close it.' };
  const reportsOf = ({ uuid }) => dataOf(admin.get(`/projects/${uuid}/reports`));

  test('names what the release check finds, still saves the report, and exits with 2', async () => {
    const project = await make.project();
    await make.finding(project, { ...FINISHED, title: 'Open port', poc: 'TODO' });
    const output = join(scratchFolder(), 'report.docx');
    const { code, stdout } = await run(
      'report',
      '--project',
      project.name,
      '--report-version',
      '1.2',
      '--output',
      output,
    );
    expect([code, stdout]).toEqual([
      2,
      expect.stringMatching(/^#1 Open port, poc: .*TODO.*\n.* found 1 problem in this report\.\nSaved /),
    ]);
    expect(readFileSync(output).toString('latin1', 0, 2)).toBe('PK');
    expect(await reportsOf(project)).toMatchObject([{ format: 'docx', version: '1.2', published: false }]);
  });

  test('drafts that are left out are mentioned and are no fault, and neither a check nor a wrong flag makes a report', async () => {
    const project = await make.project();
    await make.finding(project, FINISHED);
    await make.finding(project);
    const asked = (options) => report(url, { project: project.uuid, ...options });
    expect(await asked({ checkOnly: true })).toMatchObject({
      faulty: false,
      result: { problems: [{ kind: 'drafts_left_out' }] },
    });
    expect(await failureOf(asked({ template: 'House' }))).toMatch(/There are: none/);
    expect(await failureOf(asked({ format: 'pdf', output: 'a.docx' }))).toMatch(/ends in \.docx/);
    expect(await failureOf(asked({ output: scratchFolder() }))).toMatch(/is not a file/);
    expect(await reportsOf(project)).toEqual([]);
  });
});
