import { expect, test } from '@jest/globals';
import {
  ADDRESS,
  ADMIN_COUNT,
  EVIDENCE,
  FINDING_TEXT,
  KEY_OWNER,
  LAST_ID,
  LAST_NUMBERS,
  OPEN_RETEST,
  PENDING_IMPORT,
  PROJECT_COUNTS,
  PROJECT_LINK,
  TALLY,
  USER_LINK,
} from '../../../shared/store/kinds.ts';
import { recount } from '../../../shared/store/maintenance/recount.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { asOperatorOf } from './command-process.ts';
import { fill, importCsv } from './full-instance.ts';

const assay = await instanceForFile();
const operator = await asOperatorOf(assay);
const { project, team, company, manager, pentester, plain, large, evidence } = await fill(assay);

const itemAt = async ({ pk, sk }) => (await assay.table.items()).find((item) => item.pk === pk && item.sk === sk);
const alter = async (key, changes) => assay.table.put({ ...(await itemAt(key)), ...changes });
const kindsOf = ({ drift }) => drift.map(({ kind }) => kind).sort();
const isWrite = ({ operation }) => !['Scan', 'Query', 'GetItem', 'BatchGetItem'].includes(operation);

test('a sound instance has no drift, and is read once and never written', async () => {
  const { result, calls } = await assay.aws.record(() => recount({ repair: true }));
  expect(result).toMatchObject({ files: 5, drift: [], unsettled: [] });
  expect(calls.filter((call) => call.service === 'dynamodb' && isWrite(call))).toEqual([]);
  expect(calls.filter(({ operation }) => operation === 'Scan')).toHaveLength(1);
});

test('check names each kind of drift, and --repair puts back what was there', async () => {
  const content = async () => (await assay.table.items()).map(({ commit, ...item }) => item);
  const sound = await content();
  const lost = [
    PROJECT_LINK.at(`user/${pentester.id}`, project.uuid),
    USER_LINK.at(`team/${team.id}`, manager.id),
    ADDRESS.at(manager.email),
    KEY_OWNER.at(manager.api.keyId),
    OPEN_RETEST.at(plain.uuid),
    LAST_ID.at('comment'),
    PROJECT_COUNTS.at(`client/${company.id}`),
  ];
  for (const key of lost) await assay.table.delete(key);
  await alter(TALLY.at(project.uuid), { total: 9, 'done/low/Low/not_started': 0 });
  await alter(LAST_NUMBERS.at(project.uuid), { number: 1, order: 1 });
  await alter(ADMIN_COUNT.at(), { admins: 2 });
  const stray = (key, doc) =>
    assay.table.put({ pk: key.pk, sk: key.sk, format: 1, version: doc.version ?? 1, doc: JSON.stringify(doc) });
  await stray(PROJECT_LINK.at(`user/${manager.id}`, project.uuid), project.uuid);
  await stray(USER_LINK.at('team/99', manager.id), manager.id);
  await stray(ADDRESS.at('nobody@example.com'), { version: manager.id });
  await stray(OPEN_RETEST.at(large.uuid), { version: 1, finding_uuid: large.uuid, retest_id: 77 });
  const damaged = await content();

  const checked = await operator('check', '--stage', 'test', '--json');
  expect(checked.code).toBe(2);
  const twice = ['address', 'counter', 'open-retest', 'project-link', 'user-link'];
  expect(kindsOf(checked.json)).toEqual(
    [...twice, ...twice, 'admin-count', 'key-owner', 'project-counts', 'tally'].sort(),
  );
  expect(await content()).toEqual(damaged);

  const repaired = await operator('check', '--stage', 'test', '--repair');
  expect(repaired).toMatchObject({ code: 0, stdout: expect.stringContaining('Repaired 14 of 14.') });
  expect(repaired.stdout).toContain('total is 9, not 4');
  expect(await content()).toEqual(sound);
});

test('two repairs at once mend a tally once', async () => {
  await alter(TALLY.at(project.uuid), { total: 1 });
  const held = assay.aws.hold({ function: 'test', operation: 'TransactWriteItems' });
  const first = recount({ repair: true });
  await held.reached;
  await recount({ repair: true });
  held.release();
  await first;
  expect((await itemAt(TALLY.at(project.uuid))).total).toBe(4);
});

test('a write that lands in the middle of every scan is never repaired', async () => {
  assay.aws.intercept({ function: 'test', operation: 'Scan' }, async (_call, forward) => {
    const isTally = ({ sk }) => sk.S === TALLY.at(project.uuid).sk;
    const earlier = JSON.parse(String((await forward()).body));
    await assay.make.finding(project);
    const later = JSON.parse(String((await forward()).body));
    const Items = [...earlier.Items.filter(isTally), ...later.Items.filter((item) => !isTally(item))];
    return { status: 200, headers: {}, body: JSON.stringify({ Items }) };
  });
  expect(await recount({ repair: true })).toMatchObject({ drift: [], unsettled: [expect.stringContaining('tally')] });
  assay.aws.reset();
  expect(await recount()).toMatchObject({ drift: [], unsettled: [] });
});

test('a running import is left alone, and one that died long ago is cleared', async () => {
  const held = assay.aws.hold({ function: 'import', operation: 'BatchWriteItem' }, 'after');
  const importing = importCsv(assay, project, 'Never shown');
  await held.reached;
  expect((await recount({ repair: true })).drift).toEqual([]);
  await assay.kill('import');
  await importing;

  const note = (await assay.table.items()).find(({ pk }) => pk === PENDING_IMPORT.under().pk);
  await alter(note, { doc: JSON.stringify({ ...JSON.parse(note.doc), started_at: '2020-01-01T00:00:00.000Z' }) });
  expect((await recount({ repair: true })).drift).toMatchObject([{ kind: 'abandoned-import', repaired: true }]);
  expect(JSON.stringify(await assay.table.items())).not.toContain('Never shown');
});

test('a deleted file comes back if the bucket has an old version of it', async () => {
  const [file] = await assay.bucket.objects(`data/${EVIDENCE.under(project.uuid).pk}`);
  await assay.bucket.delete(file.key);
  const version = (element, id) => `<${element}><Key>${file.key}</Key><VersionId>${id}</VersionId></${element}>`;
  const body = `<ListVersionsResult>${version('Version', 'old')}${version('DeleteMarker', 'marker')}</ListVersionsResult>`;
  assay.aws.intercept({ operation: 'ListObjectVersions' }, () => ({ status: 200, headers: {}, body }));
  const removal = assay.aws.intercept(
    ({ service, operation }) => service === 's3' && operation.startsWith('DeleteObject'),
    async () => {
      await assay.bucket.put(file.key, file.bytes);
      return { status: 204, headers: {}, body: '' };
    },
  );
  expect((await recount({ repair: true })).drift).toMatchObject([{ kind: 'file', repaired: true }]);
  expect(removal.hits).toBe(1);
});

test('a file or a text that is gone for good is reported, and stays unrepaired', async () => {
  await assay.bucket.delete((await assay.bucket.keys(`data/${EVIDENCE.under(project.uuid).pk}`))[0]);
  await assay.table.delete(FINDING_TEXT.at(project.uuid, large.number));
  const unrepaired = [
    { kind: 'text', repaired: false },
    { kind: 'file', repaired: false },
  ];
  expect((await recount({ repair: true })).drift).toMatchObject(unrepaired);

  await dataOf(assay.admin.delete(`/findings/${plain.uuid}/evidence/${evidence.id}`));
  expect(kindsOf(await recount())).toEqual(['text']);
});
