import { expect, test } from '@jest/globals';
import { collect } from '../../../shared/domain/collections.ts';
import { KINDS, kindOf } from '../../../shared/store/all-kinds.ts';
import * as declared from '../../../shared/store/kinds.ts';
import { exportTable } from '../../../shared/store/maintenance/export.ts';
import { nameOf, objectFolder } from '../../../shared/store/table/items.ts';
import { FIRM } from '../../../shared/store/table/kind.ts';
import { dataOf, unique } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { sampleKey } from '../../support/sample-key.ts';
import { erasables } from './erasables.ts';

// These follow the declarations, so they take in a new kind with no change here.

const assay = await instanceForFile();
const { CLIENT, PROJECT, USER } = declared;
const firstData = await assay.table.items();
const { project, portal, erase } = await erasables(assay).fullClient(unique('erased'));
const user = await dataOf(portal.get('/me'));

const rootOf = (kind) => (kind.parent === FIRM ? kind : rootOf(kind.parent));
const namesOf = (kinds) => Object.entries(declared).flatMap(([name, kind]) => (kinds.includes(kind) ? name : []));

async function plant(kind) {
  const key = sampleKey(kind, { uuid: project.uuid, id: rootOf(kind) === USER ? user.id : user.client_id });
  const object = `${objectFolder(key.pk, key.sk)}/planted`;
  if (kind.shape.describesFile) await assay.bucket.put(object, 'Planted');
  await assay.table.put({ ...key, format: 1, version: 1, doc: JSON.stringify({ version: 1, object }) });
}

const stored = await assay.table.items();
const made = stored.filter((item) => !firstData.some((first) => nameOf(first) === nameOf(item)));
const present = new Set([...made, ...firstData.filter((item) => kindOf(item).parent === FIRM)].map(kindOf));
const absent = KINDS.filter((kind) => !present.has(kind) && (!kind.foundFrom || kind.parent === PROJECT));
for (const kind of absent.filter((one) => !(one.transient && one.parent === FIRM))) await plant(kind);

test('every item that the functions stored is of a declared kind', () => {
  expect(stored.filter((item) => !kindOf(item))).toEqual([]);
});

test('a backup holds every kind that is not transient, with its files', async () => {
  const parcels = await collect(exportTable(new Date().toISOString()));

  const copied = parcels.flatMap(({ items }) => items.map(kindOf));
  expect(namesOf(copied)).toEqual(namesOf(KINDS.filter(({ transient }) => !transient)));
  const withFiles = parcels.filter(({ files }) => files.length > 0).map(({ items }) => kindOf(items[0]));
  expect(withFiles).toEqual(expect.arrayContaining(KINDS.filter(({ shape }) => shape.describesFile)));
});

test("a client's erasure leaves no kind that descends from it, its users or its projects", async () => {
  const held = async () => {
    const items = await assay.table.items();
    const isOfUser = (item) =>
      new RegExp(`^user/${user.id}[ /]|^webhooks 0*${user.id}/|^client/|^key/${portal.keyId} |erased`).test(
        nameOf(item),
      );
    const isOwn = (item) => [PROJECT, CLIENT].includes(rootOf(kindOf(item))) || isOfUser(item);
    return items.filter((item) => isOwn(item) && !item.pk.startsWith('team/'));
  };
  const descendants = KINDS.filter((kind) => kind.parent !== FIRM && [CLIENT, USER, PROJECT].includes(rootOf(kind)));
  expect(namesOf((await held()).map(kindOf))).toEqual(expect.arrayContaining(namesOf(descendants)));

  await dataOf(erase());

  expect((await held()).map(nameOf)).toEqual([]);
  expect(await assay.bucket.keys('data/project/')).toEqual([]);
  expect(await assay.bucket.keys(`data/user/${user.id}/`)).toEqual([]);
});
