import { expect, test } from '@jest/globals';
import { dataOf, unique } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { dyingAfter, mentions } from './proofs/faults.ts';

const { admin, as, aws, make, table } = await instanceForFile();

async function keyMadeWith(maker, fields = {}) {
  const { id, key } = await dataOf(maker.post('/api-keys', { name: unique('key'), ...fields }), 201);
  return { ...as(key), id };
}

async function chainFrom(maker, length: number) {
  const keys = [];
  while (keys.length < length) keys.push(await keyMadeWith(keys.at(-1) ?? maker));
  return keys;
}

const statusesOf = (...callers) => Promise.all(callers.map(async (caller) => (await caller.get('/me')).status));
const idsAt = async (path: string) => (await dataOf(admin.get(path))).map(({ id }) => id);
const revokeFamily = async ({ id }, by = admin) => (await by.delete(`/api-keys/${id}?descendants=true`)).body;

async function rewriteKeys(keys, change) {
  for (const item of await table.items()) {
    if (keys.some(({ id }) => item.sk === `key/${String(id).padStart(12, '0')}`)) {
      await table.put({ ...item, doc: JSON.stringify(change(JSON.parse(item.doc))) });
    }
  }
}

const asFirstReleased = (keys) => rewriteKeys(keys, ({ ancestors: _ancestors, ...key }) => key);

test('the keys that a user made are listed for admins, also after that user has gone', async () => {
  const [leaver, colleague] = [await make.user('admin'), await make.user('manager')];
  const [own, given] = [await keyMadeWith(leaver.api), await keyMadeWith(leaver.api, { user_id: colleague.id })];
  await asFirstReleased([given]);
  const path = `/api-keys?created_by=${leaver.id}`;
  expect(await idsAt(path)).toEqual([own.id, given.id]);
  expect(await idsAt(`${path}&user_id=${colleague.id}`)).toEqual([given.id]);
  expect((await colleague.api.get(path)).status).toBe(403);

  expect((await admin.delete(`/users/${leaver.id}`)).body.revoked_count).toBe(0);

  expect(await idsAt(path)).toEqual([given.id]);
  expect(await statusesOf(own, given)).toEqual([401, 200]);
});

test('removing a user can revoke the keys that they made, and a removal that died can be repeated', async () => {
  const [leaver, colleague] = [await make.user('admin'), await make.user('manager')];
  const given = await keyMadeWith(leaver.api, { user_id: colleague.id });
  const remove = () => admin.delete(`/users/${leaver.id}?revoke_created_keys=true`);
  await dyingAfter(aws, 1, remove);
  const later = await keyMadeWith(leaver.api, { user_id: colleague.id });

  expect((await remove()).body).toMatchObject({ success: true, revoked_count: 1 });

  expect(await statusesOf(leaver.api, given, later, colleague.api)).toEqual([401, 401, 401, 200]);
});

test('the last admin stays, and so do the keys that they made', async () => {
  const { api } = await make.user('pentester');
  expect((await admin.delete('/users/1?revoke_created_keys=true')).status).toBe(409);
  expect(await statusesOf(admin, api)).toEqual([200, 200]);
});

test('revoking a key can take its descendants, across users and past one that was revoked before', async () => {
  const colleague = await make.user('manager');
  const [parent, leaked, child] = await chainFrom(admin, 3);
  const sibling = await keyMadeWith(parent);
  const given = await keyMadeWith(child, { user_id: colleague.id });
  expect((await admin.delete(`/api-keys/${child.id}`)).body.revoked_count).toBe(1);
  const theirs = await keyMadeWith(given);

  expect(await revokeFamily(leaked)).toMatchObject({ revoked_count: 3 });

  expect(await statusesOf(leaked, given, theirs)).toEqual([401, 401, 401]);
  expect(await statusesOf(parent, sibling, colleague.api)).toEqual([200, 200, 200]);
  const log = await dataOf(admin.get('/audit-log?per_page=3'));
  expect(log.map(({ action }) => action)).toEqual(Array(3).fill('api_key.revoked'));
});

test('the descendants of a key from the first release are found, old and new, past revoked ones', async () => {
  const { api } = await make.user('pentester');
  const [parent, leaked, child, grandchild] = await chainFrom(api, 4);
  await asFirstReleased([parent, leaked, child, grandchild]);
  const [recent, newest] = await chainFrom(child, 2);
  for (const { id } of [child, recent]) await dataOf(api.delete(`/api-keys/${id}`));

  expect(await revokeFamily(leaked, api)).toMatchObject({ revoked_count: 3 });

  expect(await statusesOf(leaked, grandchild, newest, parent)).toEqual([401, 401, 401, 200]);
});

test("one who is no longer an admin does not revoke others' keys through their own", async () => {
  const [former, colleague] = [await make.user('admin'), await make.user('manager')];
  const own = await keyMadeWith(former.api);
  const given = await keyMadeWith(own, { user_id: colleague.id });
  await dataOf(admin.patch(`/users/${former.id}`, { type: 'manager' }));

  expect(await revokeFamily(own, former.api)).toMatchObject({ revoked_count: 1 });
  expect(await statusesOf(given)).toEqual([200]);
});

test('no key escapes by being made while its parent is revoked', async () => {
  const [leaked] = await chainFrom(admin, 1);
  const revoking = aws.hold((call) => mentions(call, 'api_key.revoked'));
  const answer = revokeFamily(leaked);
  await revoking.reached;
  const early = await keyMadeWith(leaked);
  const making = aws.hold((call) => mentions(call, 'api_key.created'));
  const late = leaked.post('/api-keys', { name: 'Late' });
  await making.reached;

  revoking.release();
  expect(await answer).toMatchObject({ revoked_count: 2 });
  making.release();

  expect([(await late).status, ...(await statusesOf(early))]).toEqual([401, 401]);
});

test('a key that is renewed again and again carries no growing list of revoked ones', async () => {
  const [first, ...renewed] = await chainFrom(admin, 4);
  for (const { id } of [first, ...renewed.slice(0, -1)]) await dataOf(admin.delete(`/api-keys/${id}`));
  const newest = await keyMadeWith(renewed.at(-1));

  const stored = (await table.items()).filter(({ sk }) => sk.startsWith('key/')).map(({ doc }) => JSON.parse(doc));
  expect(stored.find(({ id }) => id === newest.id).ancestors).toEqual([1, renewed.at(-1).id]);
});

test('a chain of 1,000 keys that are all in use goes no further', async () => {
  const [last] = await chainFrom(admin, 1);
  await rewriteKeys([last], (key) => ({ ...key, ancestors: Array(1000).fill(1) }));

  const { status, body } = await last.post('/api-keys', { name: 'One more' });

  expect([status, body.message]).toEqual([409, expect.stringContaining('1,000')]);
});
