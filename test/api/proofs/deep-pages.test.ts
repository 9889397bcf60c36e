import { expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { mentions } from './faults.ts';

const assay = await instanceForFile();
const { admin, aws, make, table } = assay;
const { project, client } = await make.engagement();
const list = `/projects/${project.uuid}/findings`;

const rows = Array.from({ length: 900 }, (_, row) => `Row ${row},low,low,${row % 5 === 0 ? 'draft' : 'done'}\n`);
const file = `title,impact,probability,status\n${rows.join('')}`;
const uuids = (await dataOf(admin.upload(`${list}/import-csv`, file))).imported_findings.map(({ uuid }) => uuid);

// Findings leave the early shelves in every way: deleted, withdrawn, and moved to either end or within.
await admin.delete(`/findings?ids=${uuids.slice(240, 260)}`);
await admin.patch(`/findings?ids=${uuids.slice(11, 14)}`, { status: 'draft' });
const moves = { 1: 2000, 5: 700, 245: 800, 301: 2, 899: 1 };
const findings = Object.entries(moves).map(([index, order]) => ({ uuid: uuids[index], order }));
await dataOf(admin.post(`/findings/${uuids[245]}/restore`));
await dataOf(admin.patch(`${list}/order`, { findings }));
await dataOf(admin.delete(`/findings/${uuids[245]}`));

const numbersAt = async (api, path) => (await dataOf(api.get(path))).map(({ number }) => number);

async function shelvesReadFor(path) {
  const { calls } = await aws.record(() => admin.get(path));
  return [0, 1, 2, 3].filter((shelf) =>
    calls.some((call) => call.operation === 'Query' && mentions(call, `/shelf/${shelf}"`)),
  );
}

test.each([
  ['staff, as arranged', admin, `${list}?`],
  ['a client, as arranged', client.api, `${list}?`],
  ['a client, newest first', client.api, '/findings?'],
  ['drafts', admin, `${list}?status=draft&`],
  ['a filter that shelves do not count', admin, `${list}?status=done&`],
])('the pages make up the whole list for %s', async (_, api, path) => {
  const whole = await numbersAt(api, path);
  const pages = Array.from({ length: 10 }, (__, page) => numbersAt(api, `${path}per_page=97&page=${page + 1}`));

  expect((await Promise.all(pages)).flat()).toEqual(whole);
});

test('the last page reads its own shelf alone', async () => {
  expect(await shelvesReadFor(`${list}?per_page=100&page=9`)).toEqual([3]);
  expect(await shelvesReadFor('/findings?per_page=100&page=9')).toEqual([0]);
});

test('a tally of the first format is counted by shelf at the first deep page', async () => {
  const path = `${list}?per_page=100&page=9`;
  const expected = await numbersAt(admin, path);
  const tally = (await table.items()).find(({ sk }) => sk.endsWith('/tally'));
  await table.put(Object.fromEntries(Object.entries(tally).filter(([cell]) => !/^(d\/|r\/|details-)/.test(cell))));

  expect(await numbersAt(admin, path)).toEqual(expected);
  expect(await shelvesReadFor(path)).toEqual([3]);
});
