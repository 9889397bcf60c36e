import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { dataOf } from '../support/builders.ts';
import { instanceForFile, startTestInstance } from '../support/instance.ts';
import { person } from '../support/samples.ts';

const { admin, anonymous, as, make, mailsTo, tokensFor, table } = await instanceForFile();

const HOUR = 3_600_000;
const fromNow = (milliseconds) => new Date(Date.now() + milliseconds).toISOString().replace(/\.\d+/, '');
const accept = (token) => anonymous.post('/invitations/accept', { token });

async function signInToken({ email }) {
  await dataOf(anonymous.post('/sign-in', { email: email.toUpperCase() }));
  return tokensFor(email).at(-1);
}

/** Moves every instant in the items that match back in time. */
async function age(matches, milliseconds) {
  const earlier = (instant) => new Date(Date.parse(instant) - milliseconds).toISOString();
  for (const item of (await table.items()).filter(matches)) {
    await table.put({ ...item, doc: item.doc.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, earlier) });
  }
}

const isUser =
  ({ id }) =>
  ({ pk, sk }) =>
    pk === 'users' && Number(sk) === id;

test('an address is unique in any case, and its error comes with the others', async () => {
  const { email } = await make.user('pentester');
  expect((await admin.post('/users', { email: email.toUpperCase(), type: 'client' })).body.errors).toEqual({
    name: ['The name field is required.'],
    email: ['The email has already been taken.'],
    type: ['The type field must be one of: admin, manager, pentester.'],
  });
});

test('users are filtered by type and by who invited them', async () => {
  const { company, manager } = await make.engagement();
  const invited = await dataOf(manager.api.post(`/clients/${company.id}/users/invite`, person()), 201);
  expect(await dataOf(admin.get(`/users?invited_by=${manager.id}&type=client`))).toMatchObject([{ id: invited.id }]);
  expect(await dataOf(manager.api.get('/users?type=client'))).toEqual([]);
  expect(
    Object.keys((await admin.patch(`/users/${invited.id}`, { type: 'admin', team_ids: [999] })).body.errors),
  ).toEqual(['type', 'team_ids']);
});

test('of two admins who remove each other at once, one stays', async () => {
  const other = await make.user('admin');
  await dataOf(admin.patch('/users/1', { type: 'manager' }));
  expect((await other.api.delete(`/users/${other.id}`)).status).toBe(409);
  await dataOf(other.api.patch('/users/1', { type: 'admin' }));

  const answers = await Promise.all([
    admin.patch('/users/1', { type: 'manager' }),
    other.api.patch(`/users/${other.id}`, { type: 'manager' }),
  ]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  if (answers[0].status === 200) await dataOf(other.api.patch('/users/1', { type: 'admin' }));
});

test('neither a key nor a token is stored anywhere', async () => {
  const user = await make.user('pentester');
  const secrets = [user.api.key, ...tokensFor(user.email), await signInToken(user)];
  const stored = JSON.stringify(await table.items());
  expect(secrets.filter((secret) => stored.includes(secret.slice(-20)))).toEqual([]);
});

test('a key passes on its expiry, stops when it is reached, and records its use', async () => {
  const user = await make.user('pentester');
  const limit = fromNow(HOUR);
  const parent = await make.key(user, { expires_at: limit });
  expect((await dataOf(parent.post('/api-keys', { name: 'child' }), 201)).expires_at).toBe(limit);
  expect(
    (await parent.post('/api-keys', { name: 'child', expires_at: fromNow(2 * HOUR) })).body.errors.expires_at[0],
  ).toContain(limit);
  expect((await dataOf(user.api.get('/api-keys'))).map(({ last_used_at }) => last_used_at !== null)).toEqual([
    true,
    true,
    false,
  ]);

  await age(({ pk }) => pk === `user/${user.id}`, HOUR + 1000);
  expect((await parent.get('/me')).status).toBe(401);
});

test("one user's secret does not open another's key", async () => {
  const { api } = await make.user('pentester');
  expect((await as(`asy_1_1_${api.key.slice(-64)}`).get('/me')).status).toBe(401);
});

test('an invitation works once, and not after a fresh one, a new address or seven days', async () => {
  const voiders = [
    (user) => accept(tokensFor(user.email)[0]),
    (user) => admin.post(`/users/${user.id}/invitation`),
    (user) => admin.patch(`/users/${user.id}`, person()),
    (user) => age(isUser(user), 7 * 24 * HOUR),
  ];
  for (const voidIt of voiders) {
    const user = await make.user('manager');
    await voidIt(user);
    expect(Object.keys((await accept(tokensFor(user.email)[0])).body.errors)).toEqual(['token']);
  }
});

test('a sign-in token gives one key of 12 hours, within 15 minutes, and is no invitation', async () => {
  const user = await make.user('client', await make.company());
  const token = await signInToken(user);
  expect((await accept(token)).status).toBe(422);
  const answers = await Promise.all([1, 2, 3].map(() => anonymous.post('/sign-in/accept', { token })));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 422, 422]);

  const { key, expires_at } = answers.find(({ status }) => status === 201).data;
  expect(Math.round((Date.parse(expires_at) - Date.now()) / HOUR)).toBe(12);
  expect((await dataOf(as(key).post('/api-keys', { name: 'script' }), 201)).expires_at).toBeNull();

  const late = await signInToken(user);
  await age(isUser(user), HOUR / 4);
  expect((await anonymous.post('/sign-in/accept', { token: late })).status).toBe(422);
});

test('sign-in answers a stranger like a user, and mails an address three times an hour at most', async () => {
  const [user, stranger] = [await make.user('pentester'), person()];
  const answers = await Promise.all(
    [stranger, ...Array(5).fill(user)].map(({ email }) => anonymous.post('/sign-in', { email })),
  );
  expect(new Set(answers.map(({ status, text }) => `${status} ${text}`)).size).toBe(1);
  expect([mailsTo(stranger.email).length, mailsTo(user.email).length]).toEqual([0, 1 + 3]);
});

test('half an emoji in a name stops no mail, so the link is not handed out', async () => {
  const { email } = person();
  const invited = await dataOf(admin.post('/users', { name: 'Half \ud83d', email, type: 'pentester' }), 201);
  expect([invited.email_sent, invited.invitation_url]).toEqual([true, undefined]);
  expect(mailsTo(email)[0].text).toContain('Hello Half \ufffd,');
});

test.each(['/sign-in', '/sign-in/accept', '/invitations/accept'])('%s takes a body of 16,384 bytes', async (path) => {
  const send = (bytes: number) => anonymous.send('POST', path, { body: '{}'.padEnd(bytes) });
  expect((await send(16_384)).status).toBe(422);
  expect(await send(16_385)).toMatchObject({ status: 413, body: { message: expect.stringContaining('16,384') } });
});

test('a request for a sign-in link that loses a race is answered before one that came later', async () => {
  const slow = await startTestInstance({ waits: { signIn: 2500 } });
  const user = await slow.make.user('pentester');
  const answered = [];
  const ask = (email: string) => slow.anonymous.post('/sign-in', { email }).then(() => answered.push(email));
  const commit = slow.aws.hold({ function: 'people', operation: 'TransactWriteItems' });
  const known = ask(user.email);
  await commit.reached;
  await dataOf(slow.admin.patch(`/users/${user.id}`, { name: 'Renamed' }));
  await sleep(250);
  const unknown = ask('stranger@example.com');
  await sleep(250);

  commit.release();
  await Promise.all([known, unknown]).finally(slow.stop);

  expect(answered).toEqual([user.email, 'stranger@example.com']);
  expect(slow.tokensFor(user.email)).toHaveLength(2);
});
