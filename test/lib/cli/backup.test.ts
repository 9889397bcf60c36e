import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, afterEach, expect, test } from '@jest/globals';
import { readArchive, writeArchive } from '../../../lib/cli/backup/archive.ts';
import { contentsOf } from '../../../lib/cli/backup/contents.ts';
import { collect } from '../../../shared/domain/collections.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile, startTestInstance } from '../../support/instance.ts';
import { sendFile } from '../../support/jobs.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { asOperatorOf } from './command-process.ts';
import { fill, importCsv } from './full-instance.ts';

const [source, target] = await Promise.all([instanceForFile(), startTestInstance()]);
afterEach(() => target.aws.reset());
afterAll(target.stop);
const [atSource, atTarget] = await Promise.all([asOperatorOf(source), asOperatorOf(target)]);
const { project, team, company, client, plan, plain, large, evidence, report } = await fill(source);

const folder = scratchFolder();
const archive = join(folder, 'assay.tar.gz');
const backUp = (file: string) => atSource('backup', file, '--stage', 'test', '--json');
const restore = (file: string, ...flags: string[]) => atTarget('restore', file, '--stage', 'test', '--json', ...flags);
const backedUp = await backUp(archive);
const restored = target.as(source.admin.key);

const timeless = ({ bytes }) => bytes.toString('latin1').replace(/"generated_at":"[^"]*"/, '');

async function emptyTarget() {
  for (const item of await target.table.items()) await target.table.delete(item);
}

test("a backup is its owner's alone, and tar and sha256sum can check it", () => {
  expect(backedUp).toMatchObject({ code: 0, json: { files: 5, flaws: [] } });
  expect(statSync(archive).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder)).toEqual(['assay.tar.gz']);
  const cwd = scratchFolder();
  execFileSync('tar', ['xzf', archive], { cwd });
  expect(String(execFileSync('sha256sum', ['-c', 'SHA256SUMS'], { cwd })).match(/: OK/g)).toHaveLength(7);
});

test('an archive that is cut, changed, foreign or of a later format is refused', async () => {
  const bytes = readFileSync(archive);
  const file = join(scratchFolder(), 'other.tar.gz');
  const readIt = () => collect(contentsOf(readArchive(createReadStream(file))));
  const badTrailer = Buffer.concat([bytes.subarray(0, -8), Buffer.alloc(8)]);
  const tar = gunzipSync(bytes);
  tar.write('never', tar.indexOf('twice'));
  for (const content of [bytes.subarray(0, bytes.length / 2), badTrailer, gzipSync(tar), 'text', gzipSync(''), '']) {
    writeFileSync(file, content);
    await expect(readIt()).rejects.toThrow('The archive is damaged');
  }

  const [header] = await collect(readArchive(createReadStream(archive)));
  const later = { ...header, bytes: Buffer.from(String(header.bytes).replace('"format":1', '"format":2')) };
  await writeArchive([later], createWriteStream(file));
  await expect(readIt()).rejects.toThrow('Upgrade Assay');
  await writeArchive([header, { name: 'files/data/../../x', bytes: Buffer.from('x') }], createWriteStream(file));
  await expect(readIt()).rejects.toThrow('does not belong');

  writeFileSync(file, gzipSync(tar));
  const { result, calls } = await target.aws.record(() => restore(file));
  expect(result).toMatchObject({ code: 1, json: { error: expect.stringContaining('checksums') } });
  expect(calls).toEqual([]);
});

test('a disk that fills up fails the backup', async () => {
  const full = new Writable({ write: (_chunk, _encoding, done) => done(new Error('No space left')) });
  const entries = Array.from({ length: 8 }, (_, index) => ({ name: `${index}`, bytes: randomBytes(500_000) }));
  await expect(writeArchive(entries, full)).rejects.toThrow('No space left');
});

test('a restore that died can be run again, and then gives the same answers as the source', async () => {
  const held = target.aws.hold(({ input }) => JSON.stringify(input ?? '').includes('PutRequest'), 'after');
  const dying = restore(archive);
  await held.reached;
  dying.child.kill('SIGKILL');
  await dying;
  held.release();
  expect((await restored.get('/me')).status).toBe(401);

  expect(await restore(archive)).toMatchObject({ code: 0, json: { items: backedUp.json.items, drift: [] } });
  expect((await target.admin.get('/me')).status).toBe(401);
  const paths = [
    ...['/audit-log', '/me', '/users', '/projects', '/findings', '/retests', '/templates/vulnerabilities'],
    ...[`/teams/${team.id}/stats`, `/clients/${company.id}`, `/projects/${project.uuid}/findings?include=details`],
    ...['', '/history', '/comments', `/evidence/${evidence.id}`].map((part) => `/findings/${plain.uuid}${part}`),
    `/projects/${project.uuid}/reports/${report.id}/download`,
    ...[
      '/settings',
      '/branding/logo',
      `/projects/${project.uuid}/narrative`,
      `/projects/${project.uuid}/evidence/${plan.id}`,
    ],
  ];
  for (const path of paths) {
    const [before, after] = await Promise.all([source.admin.get(path), restored.get(path)]);
    expect([path, after.status, timeless(after) === timeless(before)]).toEqual([path, 200, true]);
  }
  expect((await target.as(client.api.key).get('/findings')).body).toEqual((await client.api.get('/findings')).body);
  expect(await target.make.finding(project, {}, restored)).toMatchObject({ id: 6, number: 6, order: 41 });
});

test('a target with data is refused, and left as it is', async () => {
  const before = await target.table.items();
  expect(await restore(archive)).toMatchObject({ code: 1, stderr: expect.stringContaining('The target holds data') });
  expect(await target.table.items()).toEqual(before);
});

test('a backup of an instance in use holds whole findings and whole imports, and can be restored without keys', async () => {
  const poc = 'New text. '.repeat(1000);
  const isScan = { function: 'test', operation: 'Scan' };
  // The scan sees the findings from before these writes, and everything else from after them.
  const straddle = async (_call, forward) => {
    const earlier = JSON.parse(String((await forward()).body));
    await dataOf(source.admin.patch(`/findings/${large.uuid}`, { poc }));
    await dataOf(importCsv(source, project, 'Late'));
    await source.make.finding(project);
    await source.make.finding(await source.make.project({ client_id: company.id }));
    const later = JSON.parse(String((await forward()).body));
    const isOld = ({ pk }) => pk.S.includes('/shelf/') || pk.S.startsWith('ids/');
    const Items = [...earlier.Items.filter(isOld), ...later.Items.filter((item) => !isOld(item))];
    return { status: 200, headers: {}, body: JSON.stringify({ Items }) };
  };
  source.aws.intercept(isScan, straddle, { times: 1 });
  const file = join(scratchFolder(), 'busy.tar.gz');
  expect(await backUp(file)).toMatchObject({ code: 0, json: { flaws: [] } });

  await emptyTarget();
  const { code, json } = await restore(file, '--revoke-keys');
  expect(code).toBe(0);
  expect(json.drift).toContainEqual(expect.objectContaining({ kind: 'tally', repaired: true }));
  expect((await restored.get('/me')).status).toBe(401);
  const [token] = source.tokensFor(client.email);
  expect((await target.anonymous.post('/invitations/accept', { token })).status).toBe(422);
  expect((await source.anonymous.post('/invitations/accept', { token })).status).toBe(201);

  const made = await atTarget('bootstrap', '--stage', 'test', '--email', 'admin@example.com', '--json');
  const admin = target.as(made.json.key);
  expect((await dataOf(admin.get(`/findings/${large.uuid}`))).poc).toBe(poc);
  const { body } = await admin.get('/findings');
  expect([body.total, body.data.length]).toEqual([4, 4]);
  expect(await dataOf(admin.get('/projects'))).toHaveLength(1);
  expect((await target.make.finding(project, {}, admin)).id).toBe(9);
});

test('a file that is too large to hold in memory is backed up, checked and restored', async () => {
  const [bytes, file] = [randomBytes(11_000_000), join(scratchFolder(), 'large.tar.gz')];
  const path = `/findings/${(await source.make.finding(await source.make.project())).uuid}/evidence`;
  const { id } = await dataOf(source.admin.post(path, { file_id: (await sendFile(source.admin, bytes)).id }), 201);
  expect(await backUp(file)).toMatchObject({ code: 0, json: { flaws: [] } });
  await emptyTarget();

  expect(await restore(file)).toMatchObject({ code: 0, json: { drift: [] } });

  expect((await restored.get(`${path}/${id}`)).bytes.equals(bytes)).toBe(true);
  const tar = gunzipSync(readFileSync(file));
  tar[tar.indexOf(bytes.subarray(-32))] ^= 1;
  writeFileSync(file, gzipSync(tar, { level: 0 }));
  await expect(collect(contentsOf(readArchive(createReadStream(file))))).rejects.toThrow('checksums');
});

test('a backup that fails leaves no file, and one that finds a file missing says so', async () => {
  const own = scratchFolder();
  const denied = { status: 400, headers: {}, body: '{"__type":"AccessDeniedException","message":"No scan."}' };
  source.aws.intercept({ operation: 'Scan' }, () => denied, { times: 1 });
  expect(await backUp(join(own, 'a.tar.gz'))).toMatchObject({
    code: 1,
    json: { error: 'AccessDeniedException: No scan.' },
  });
  expect(readdirSync(own)).toEqual([]);

  const lost = (await source.bucket.keys('data/')).find((key) => key.includes('/evidence/'));
  await source.bucket.delete(lost);
  expect(await backUp(join(own, 'b.tar.gz'))).toMatchObject({
    code: 2,
    json: { flaws: [`The file ${lost} is missing.`] },
  });
});
