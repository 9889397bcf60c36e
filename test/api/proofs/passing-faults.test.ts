import { expect, test } from '@jest/globals';
import { ENDPOINTS } from '../../../shared/contract/index.ts';
import { transactionConflict } from '../../support/aws-calls.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { emptyPages, isBatch, oneItemOfBatch, PASSING_FAULTS } from './faults.ts';
import { OPERATIONS, prepare } from './operations/index.ts';
import { countAuditEntries, expectOnlyConsistentReads, expectRecountToAgree } from './recount.ts';
import { csvOf, keptApart, titlesOf } from './sample-files.ts';

const assay = await instanceForFile();
const { admin, aws, make } = assay;

const WITHOUT_OPERATION = [
  // There is one logo, so its removal cannot run beside its upload.
  'deleteLogo',
  // These store nothing that the API shows.
  ...['createFile', 'previewReport', 'startSso'],
  // These need a provider or a receiver, and are tested beside those.
  ...['setSso', 'deleteSso', 'acceptSso', 'testWebhook', 'retryDelivery'],
];

test('every route that writes has an operation', () => {
  const writes = ENDPOINTS.filter(({ method, route }) => method !== 'GET' && !route.forwards);

  const others = writes.map(({ name }) => name).filter((name) => !(name in OPERATIONS));
  expect(others.sort()).toEqual(WITHOUT_OPERATION.toSorted());
});

test.each(Object.keys(PASSING_FAULTS))('every operation is done exactly once when %s', async (name) => {
  const operations = await prepare(assay);
  const audited = await countAuditEntries(assay);

  const rules = PASSING_FAULTS[name](aws);
  const statuses = await operations.send();
  aws.reset();

  expect(rules.map(({ hits }) => hits)).not.toContain(0);
  expect(statuses).toEqual(operations.each(200));
  expect(await operations.effects()).toEqual(operations.each(1));
  expect(await countAuditEntries(assay)).toBe(audited + operations.audited);
  await expectRecountToAgree(assay);
});

test('50 parallel creates get 50 numbers when one transaction in three conflicts', async () => {
  const project = await make.project();
  const titles = titlesOf('Parallel', 50);
  let transactions = 0;
  aws.intercept({ function: 'findings', operation: 'TransactWriteItems' }, (call, forward) =>
    transactions++ % 3 === 0 ? transactionConflict(call) : forward(),
  );

  await Promise.all(titles.map((title) => make.finding(project, { title })));

  const { data, stats } = (await admin.get(`/projects/${project.uuid}/findings`)).body;
  expect(transactions).toBe(75);
  expect(data.map(({ title }) => title).sort()).toEqual(titles.sort());
  expect(data.map(({ number, order }) => [number, order])).toEqual(titles.map((_, index) => [index + 1, index + 1]));
  expect(stats.total).toBe(50);
});

test('a batch that moves one item at a time is carried through, however long it is', async () => {
  const list = `/projects/${(await make.project()).uuid}/findings`;
  const titles = titlesOf('Slow', 30);
  aws.intercept(isBatch, oneItemOfBatch);

  await dataOf(admin.upload(`${list}/import-csv`, csvOf(titles, { poc: keptApart('Proof') })));

  const findings = await dataOf(admin.get(`${list}?include=details`));
  expect(findings.map(({ title, poc }) => [title, poc])).toEqual(titles.map((title) => [title, keptApart('Proof')]));
});

test('lists are the same when pages come empty and batches are read in part', async () => {
  const { project, company, team, pentester } = await make.engagement();
  const list = `/projects/${project.uuid}/findings`;
  const { imported_findings } = await dataOf(admin.upload(`${list}/import-csv`, csvOf(titlesOf('Paged', 9))));
  const moves = imported_findings.slice(2, 6).map(({ uuid }, index) => ({ uuid, order: 20 - index }));
  await dataOf(admin.patch(`${list}/order`, { findings: moves }));
  const paths = [list, `${list}?per_page=4&page=2`, '/findings?per_page=5', '/projects', `/clients/${company.id}`];
  const readAll = async () => [
    ...(await Promise.all(paths.map(async (path) => (await pentester.api.get(path)).body))),
    (await admin.get(`/teams/${team.id}`)).body,
    (await admin.get('/audit-log?per_page=9')).body,
  ];
  const expected = await readAll();

  aws.intercept({ operation: 'Query' }, emptyPages());
  aws.intercept({ operation: 'BatchGetItem' }, oneItemOfBatch);

  expect(expected[0].total).toBe(9);
  expect(await readAll()).toEqual(expected);
});

test('none of these requests scanned the table, and every read was consistent', () => expectOnlyConsistentReads(assay));
