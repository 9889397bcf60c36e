import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { apiAt } from '../../../lib/cli/api.ts';
import { dataChecks } from '../../../lib/cli/smoke/data-checks.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile, startTestInstance } from '../../support/instance.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { inFrontOf, overHttp } from './command-process.ts';

const staticDirectory = scratchFolder();
writeFileSync(join(staticDirectory, 'index.html'), '<html></html>');
const assay = await instanceForFile({ staticDirectory });
const run = overHttp(assay);

async function expectNothingLeft() {
  expect(await dataOf(assay.admin.get('/clients'))).toEqual([]);
  expect(await dataOf(assay.admin.get('/projects?with_trashed=true'))).toEqual([]);
  expect(await dataOf(assay.admin.get('/api-keys'))).toHaveLength(1);
  // An erasure is a job, whose own result, a few counts, is kept for its caller.
  const erasures = (await dataOf(assay.admin.get('/jobs'))).filter(({ kind }) => kind === 'purge');
  expect((await assay.bucket.keys()).filter((key) => !erasures.some(({ id }) => key.includes(id)))).toEqual([]);
}

test('smoke fails the one check that a stage gets wrong, passes the rest, and leaves nothing', async () => {
  // As a gateway does whose own answers were not customised.
  const url = await inFrontOf(assay, ({ request, response }) => {
    if (!request.url.endsWith('/no-such-route')) return false;
    response.writeHead(403).end('{"message":"Missing Authentication Token"}');
    return true;
  });
  const { code, json } = await run('smoke', url, '--json');
  expect(json.checks.filter(({ passed }) => !passed)).toMatchObject([
    { name: expect.stringContaining('unknown route'), error: expect.stringContaining('Expected 404, but got 403') },
  ]);
  expect([code, json.checks.length, json.leftovers]).toEqual([2, 16, null]);
  await expectNothingLeft();
});

test('an interrupted smoke test removes what it made', async () => {
  const held = assay.aws.hold({ function: 'findings', operation: 'TransactWriteItems' });
  const running = run('smoke');
  await held.reached;
  running.child.kill('SIGINT');
  held.release();
  expect(await running).toMatchObject({ code: 1, stderr: expect.stringContaining('Interrupted.') });
  await expectNothingLeft();
});

test('where streaming is off, --no-streaming accepts the refusal of the long list', async () => {
  const buffered = await startTestInstance({ streaming: false });
  try {
    const { uuid } = await buffered.make.project();
    const bench = { api: apiAt(buffered.url, buffered.admin.key), projectUuid: uuid };
    const check = dataChecks['An import of 7 MB is stored, and a list over 6 MB is never cut'];
    await expect(check({ ...bench, streaming: false })).resolves.toBeUndefined();
  } finally {
    await buffered.stop();
  }
});
