import { describe, expect, test } from '@jest/globals';
import { dataOf, unique } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { dyingAfter, mentions } from './faults.ts';
import { expectRecountToAgree } from './recount.ts';
import { csvOf, keptApart, scanOf, titlesOf } from './sample-files.ts';

const assay = await instanceForFile();
const { admin, aws, make, table } = assay;

const TEMPLATES = '/templates/vulnerabilities';
const HOSTS = ['https://a.example.com', 'https://b.example.com'];

const newList = async () => `/projects/${(await make.project()).uuid}/findings`;
const titlesAt = async (path: string) => (await dataOf(admin.get(path))).map(({ title }) => title).sort();
const itemsWith = async (word: string) => (await table.items()).filter(({ doc }) => doc?.includes(word));
const notes = async () => (await table.items()).filter(({ pk }) => pk === 'pending-imports');
const isLastCommit = (call) => call.operation === 'TransactWriteItems' && mentions(call, '.imported');

async function ageNotes(minutes: number) {
  const started_at = new Date(Date.now() - minutes * 60_000).toISOString();
  for (const note of await notes())
    await table.put({ ...note, doc: JSON.stringify({ ...JSON.parse(note.doc), started_at }) });
}

const importAnother = async () => dataOf(admin.upload(`${await newList()}/import-csv`, csvOf(['Another'])));

/** Each file takes three batches. */
const KINDS = {
  async findings(word: string) {
    const [list, titles] = [await newList(), titlesOf(word, 30)];
    return { list, titles, path: `${list}/import-csv`, file: csvOf(titles, { poc: keptApart(word) }) };
  },
  async templates(word: string) {
    const titles = titlesOf(word, 60);
    return { list: `${TEMPLATES}?search=${word}`, titles, path: `${TEMPLATES}/import-csv`, file: csvOf(titles) };
  },
  async scan(word: string) {
    const [list, titles] = [await newList(), titlesOf(word, 60)];
    return { list, titles, path: `${list}/import-scan`, file: scanOf(titles) };
  },
};

/** Lets so many batches land, and kills the import function while it waits for the next write. */
async function killAfter(batches: number, send) {
  const landed = [];
  aws.intercept(
    { operation: 'BatchWriteItem' },
    (_, forward) => {
      landed.push(forward());
      return landed.at(-1);
    },
    { times: batches },
  );
  const waiting = Array.from({ length: 3 - batches }, () => aws.hold({ operation: 'BatchWriteItem' }));
  const held = waiting.length > 0 ? waiting : [aws.hold(isLastCommit)];

  const answer = send();
  await Promise.all(held.map(({ reached }) => reached));
  await Promise.all(landed);
  await assay.kill('import');
  for (const { drop } of held) drop();
  aws.reset();
  return answer;
}

describe.each(Object.keys(KINDS))('an import of %s', (kind) => {
  test('that is killed after any batch shows nothing, is cleared later, and can be sent again', async () => {
    const word = unique('killed');
    const { list, titles, path, file } = await KINDS[kind](word);
    const send = () => admin.upload(path, file, 'file.csv', { headers: { 'idempotency-key': word } });

    for (const batches of [1, 2, 3]) {
      expect((await killAfter(batches, send)).status).toBe(503);
      const { total, stats } = (await admin.get(list)).body;
      expect([total, stats?.total ?? 0]).toEqual([0, 0]);
    }
    const leftovers = await itemsWith(word);
    expect(leftovers.length).toBeGreaterThan(60);
    const { id, uuid } = leftovers.map(({ doc }) => JSON.parse(doc)).find(({ title }) => title);
    expect((await admin.get(uuid ? `/findings/${uuid}` : `${TEMPLATES}/${id}`)).status).toBe(404);

    await ageNotes(9);
    await dataOf(send());
    await dataOf(send());
    expect(await titlesAt(list)).toEqual(titles.sort());
    expect(await itemsWith(word)).toHaveLength(leftovers.length + 60);

    await ageNotes(11);
    await importAnother();
    expect(await itemsWith(word)).toHaveLength(60);
    expect(await notes()).toEqual([]);
    expect(await titlesAt(list)).toEqual(titles);
  });
});

test('an import that was cleared as abandoned while it waited cannot commit what is gone', async () => {
  const { list, titles, path, file } = await KINDS.findings(unique('late'));
  const commit = aws.hold(isLastCommit);
  const answer = admin.upload(path, file);
  await commit.reached;

  await ageNotes(11);
  await importAnother();
  commit.release();

  await dataOf(answer);
  expect(await titlesAt(list)).toEqual(titles.sort());
});

test('a list that began before an import committed holds none of it', async () => {
  const { list, path, file } = await KINDS.findings(unique('racing'));
  const earlier = await dataOf(admin.post(list, { title: 'Earlier', impact: 'low', probability: 'low' }), 201);
  const commit = aws.hold(isLastCommit);
  const answer = admin.upload(path, file);
  await commit.reached;
  const shelf = aws.hold((call) => call.function === 'findings' && mentions(call, '/shelf/'));
  const reading = admin.get(list);
  await shelf.reached;

  commit.release();
  await dataOf(answer);
  shelf.release();

  expect((await reading).body).toMatchObject({ data: [{ uuid: earlier.uuid }], stats: { total: 1 } });
});

test('of parallel imports of one scan, one makes its findings', async () => {
  const { list, titles, path, file } = await KINDS.scan(unique('parallel'));

  const results = await Promise.all([1, 2, 3].map(() => dataOf(admin.upload(path, file))));

  expect(results.map(({ created_count }) => created_count).sort()).toEqual([0, 0, 60]);
  expect(await titlesAt(list)).toEqual(titles.sort());
});

test('a scan that dies while it adds hosts is finished by its repeat, which gives the first result', async () => {
  const project = await make.project();
  const list = `/projects/${project.uuid}/findings`;
  await dataOf(admin.upload(`${list}/import-scan`, scanOf(['Old 1', 'Old 2'], HOSTS.slice(0, 1))));
  const headers = { 'idempotency-key': unique('scan') };
  const send = () => admin.upload(`${list}/import-scan`, scanOf(['Old 1', 'Old 2', 'New'], HOSTS), 'scan', { headers });
  const hostCounts = async () =>
    (await dataOf(admin.get(`${list}?include=details`))).map(({ affected_hosts }) => affected_hosts.length).sort();

  // The file, two counters, the result, the note, a batch, the commit, and the hosts of one finding.
  await dyingAfter(aws, 8, send);
  expect(await hostCounts()).toEqual([1, 2, 2]);

  expect(await dataOf(send())).toMatchObject({ created_count: 1, updated_count: 2, unchanged_count: 0 });
  expect(await hostCounts()).toEqual([2, 2, 2]);
  const log = await dataOf(admin.get(`/audit-log?project_id=${project.id}`));
  expect(log.map(({ action }) => action)).toEqual(['project.imported', 'project.imported', 'project.created']);
});

test('after all these imports, a recount agrees', () => expectRecountToAgree(assay));
