import { expect, test } from '@jest/globals';
import { dataOf, unique } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { erasables } from './erasables.ts';
import { dyingAfter, dyingAtEveryWrite, isWrite, mentions } from './faults.ts';
import { expectRecountToAgree } from './recount.ts';
import { asLargeUpload, csvOf, titlesOf } from './sample-files.ts';
import { versionedBucket } from './versioned-bucket.ts';

const assay = await instanceForFile();
const { admin, aws, bucket, make } = assay;
const { fullClient, fullFinding, tracesOf } = erasables(assay);

test('erasing a finding leaves nothing of it, and all of its neighbour', async () => {
  const [word, neighbour, project] = [unique('erased'), unique('neighbour'), await make.project()];
  const kept = await fullFinding(project, neighbour);
  const locator = project.uuid.slice(0, 13);
  const lasting = (await tracesOf(locator)).filter((name) => !name.startsWith('scratch/'));
  const path = await fullFinding(project, word);
  await dataOf(admin.upload(`${path}/evidence`, asLargeUpload(word), 'large.txt'), 201);
  const places = await tracesOf(word);

  await dataOf(admin.delete(`${path}?purge=true`));

  for (const place of [
    'scratch/',
    'uploads/',
    'data/.*/shelf',
    'data/.*/text',
    'data/.*/comments',
    'data/.*/history',
    'project/.*/retests',
  ]) {
    expect(places).toContainEqual(expect.stringMatching(`^${place}`));
  }
  expect(await tracesOf(word, path.slice(-36))).toEqual([]);
  expect(await tracesOf(locator)).toEqual(lasting);
  expect((await admin.get(kept)).status).toBe(200);
  expect((await admin.delete(`${path}?purge=true`)).status).toBe(404);
});

test("erasing a client leaves nothing of it, and all of everyone else's", async () => {
  const word = unique('erased');
  const { path, portal, erase, marks } = await fullClient(word);
  const other = await make.project();
  const store = ({ uuid }, text: string) =>
    admin.upload(`/projects/${uuid}/findings/import-csv`, asLargeUpload(csvOf([text])), 'a.csv', {
      redirect: 'manual',
    });
  await Promise.all([store({ uuid: path.slice(-36) }, word), store(other, 'Unclaimed')]);
  await dataOf(admin.post(`${path}/reports`, { format: 'docx' }), 201);
  await dataOf(admin.upload(`${path}/findings/import-csv`, csvOf(titlesOf(word, 260))));
  await dyingAfter(aws, 6, () => admin.upload(`${path}/findings/import-csv`, csvOf([`${word} abandoned`])));
  const own = new Set(await tracesOf(...marks));
  const others = (await tracesOf('')).filter((name) => !own.has(name) && !/^catalogue|^pending/.test(name));

  // The hidden row of the import that died is counted too.
  expect(await dataOf(erase())).toEqual({ users: 2, projects: 2, findings: 262, files: 4 });

  expect(await tracesOf(word)).toEqual([]);
  // That import's note holds keys only, and goes when a later import clears it.
  expect(await tracesOf(...marks)).toEqual([expect.stringMatching(/^pending-imports /)]);
  expect(await tracesOf('')).toEqual(expect.arrayContaining(others));
  expect((await portal.get('/me')).status).toBe(401);
  expect((await erase()).status).toBe(404);
});

test('the erasure of a finding that dies at any write hides it for good, and its repeat leaves nothing', async () => {
  const word = unique('erased');
  const path = await fullFinding(await make.project(), word);

  const deaths = await dyingAtEveryWrite(
    aws,
    () => admin.delete(`${path}?purge=true`),
    async () => expect((await admin.post(`${path}/restore`)).status).toBe(404),
  );

  expect(deaths).toBeGreaterThan(8);
  expect(await tracesOf(word, path.slice(-36))).toEqual([]);
});

test('the erasure of a client that dies at any write shuts its users out, and its repeat leaves nothing', async () => {
  const { portal, erase, marks } = await fullClient(unique('erased'));

  const deaths = await dyingAtEveryWrite(aws, erase, async () => expect((await portal.get('/me')).status).toBe(401));

  expect(deaths).toBeGreaterThan(15);
  expect(await tracesOf(...marks)).toEqual([]);
});

test('every old version and delete marker is deleted by its id, and one that S3 keeps makes it a 503', async () => {
  const { project, erase } = await fullClient(unique('erased'));
  const versions = versionedBucket(aws, await bucket.keys());
  const own = () => versions.left().filter((version) => version.includes(project.uuid.slice(0, 13)));
  const others = versions.left().length - own().length;

  versions.refuseOnce();
  expect((await erase()).status).toBe(503);
  expect(own().length).toBeGreaterThan(10);
  await dataOf(erase());

  expect(own()).toEqual([]);
  expect(versions.left()).toHaveLength(others);
});

test('a write that was under way when its client was erased stores nothing', async () => {
  const word = unique('erased');
  const company = await make.company({ company_name: word });
  const project = await make.project({ client_id: company.id, status: 'archived' });
  const [list, path] = [`/projects/${project.uuid}/findings`, `/findings/${(await make.finding(project)).uuid}`];
  const writes = {
    'finding.created': () => admin.post(list, { title: word, impact: 'low', probability: 'low' }),
    'finding.updated': () => admin.patch(path, { title: word }),
    'comment.created': () => admin.post(`${path}/comments`, { body: word }),
    'project.imported': () => admin.upload(`${list}/import-csv`, csvOf([word])),
    'project.updated': () => admin.post(`/projects/${project.uuid}/status`, { status: 'in_progress' }),
    'user.created': () =>
      admin.post(`/clients/${company.id}/users/invite`, { name: word, email: `${word}@example.com` }),
  };
  const commits = Object.keys(writes).map((action) => aws.hold((call) => isWrite(call) && mentions(call, action)));
  const answers = Promise.all(Object.values(writes).map(async (send) => (await send()).status));
  await Promise.all(commits.map(({ reached }) => reached));

  await dataOf(admin.post(`/clients/${company.id}/purge`, { confirm: word }));
  for (const { release } of commits) release();

  expect(await answers).toEqual([404, 404, 404, 404, 404, 404]);
  expect(await tracesOf(word, project.uuid.slice(0, 13))).toEqual([]);
});

test('a dry run that overlaps the erasure of its client leaves none of its titles behind', async () => {
  const word = unique('erased');
  const company = await make.company({ company_name: word });
  const project = await make.project({ client_id: company.id, status: 'archived' });
  const result = aws.hold({ function: 'import', operation: 'PutObject' });
  const answer = admin.upload(`/projects/${project.uuid}/findings/import-csv?dry_run=true`, csvOf([word]));
  await result.reached;

  await dataOf(admin.post(`/clients/${company.id}/purge`, { confirm: word }));
  result.release();

  expect((await answer).status).toBe(404);
  expect(await tracesOf(word)).toEqual([]);
});

test('a file that was on its way to S3 when its finding was erased is deleted again', async () => {
  const [word, project] = [unique('late'), await make.project()];
  const path = `/findings/${(await make.finding(project)).uuid}`;
  const puts = [1, 2].map(() => aws.hold({ operation: 'PutObject' }));
  const answers = Promise.all([
    admin.upload(`${path}/evidence`, word, 'late.txt'),
    admin.patch(path, { poc: word.padEnd(400_000, '.') }),
  ]);
  await Promise.all(puts.map(({ reached }) => reached));

  await dataOf(admin.delete(`${path}?purge=true`));
  for (const { release } of puts) release();

  expect((await answers).map(({ status }) => status)).toEqual([404, 404]);
  expect(await tracesOf(word)).toEqual([]);
});

test('after all these erasures, a recount agrees', () => expectRecountToAgree(assay));
