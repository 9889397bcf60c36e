import { afterEach, expect, test } from '@jest/globals';
import { attemptOf, endOf, newVerifier } from '../../functions/settings/sso/attempt.ts';
import { collect } from '../../shared/domain/collections.ts';
import { bootstrapAdmin } from '../../shared/store/bootstrap.ts';
import { exportTable } from '../../shared/store/maintenance/export.ts';
import { recount } from '../../shared/store/maintenance/recount.ts';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { person } from '../support/samples.ts';
import { providerFor } from '../support/sso.ts';

const assay = await instanceForFile();
const { admin, anonymous, as, make, tokensFor } = assay;
const provider = await providerFor(assay);
const { account, comeBack, use, settings } = provider;
const SSO = '/settings/sso';

afterEach(async () => {
  provider.interfere = () => false;
  await admin.delete(SSO);
});

const newStaff = () => dataOf(admin.post('/users', { ...person(), type: 'pentester' }), 201);
const accept = (body) => anonymous.post('/sign-in/sso/accept', body);
const sentencesOf = ({ body }) => Object.values(body.errors).join(' ');

/** The id of the user that the account signs in as, or why it is refused. */
async function signIn(sub) {
  const response = await accept(await comeBack(sub));
  return response.status === 422 ? sentencesOf(response) : (await dataOf(as(response.body.data.key).get('/me'))).id;
}

function answering(path, body, status = 200) {
  provider.interfere = ({ url }, response) =>
    url.endsWith(path) && response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

test('an admin sets, changes and removes the provider, and anyone can tell whether there is one', async () => {
  const state = async () => [await dataOf(admin.get(SSO)), (await dataOf(anonymous.get('/branding'))).sso];
  expect([await state(), (await anonymous.post('/sign-in/sso')).status]).toEqual([[null, false], 409]);
  expect(Object.keys((await admin.put(SSO, {})).body.errors)).toEqual(['issuer', 'client_id', 'client_secret']);

  await use();
  await dataOf(admin.put(SSO, { required: true }));
  const saved = { issuer: settings.issuer, client_id: 'assay', required: true, redirect_uri: `${assay.url}/` };
  expect(await state()).toEqual([saved, true]);
  expect(sentencesOf(await admin.put(SSO, { issuer: `${settings.issuer}/other` }))).toMatch(/secret.*new issuer/);

  await dataOf(admin.delete(SSO));
  expect(await state()).toEqual([null, false]);
});

test.each([
  ['names another issuer', { issuer: 'http://127.0.0.1/{tenantid}' }, /could not be discovered/],
  ['has no keys', { jwks_uri: undefined }, /could not be discovered/],
  ['is too large', { padding: 'x'.repeat(1_000_000) }, /could not be discovered/],
  ['would run a script', { authorization_endpoint: 'javascript:alert(1)' }, /authorization_endpoint must be/],
  ['has an endpoint that is not public', { token_endpoint: 'https://127.0.0.1/token' }, /token_endpoint must name/],
])('a discovery document that %s is refused', async (_, changes, reason) => {
  const real = await (await fetch(`${settings.issuer}/.well-known/openid-configuration`)).json();
  answering('openid-configuration', { ...real, ...changes });
  expect(sentencesOf(await admin.put(SSO, settings))).toMatch(reason);
});

test('starting stores nothing, and accepting gives one key for 12 hours, once', async () => {
  const [user] = await Promise.all([newStaff(), use()]);
  const before = await assay.table.items();
  const body = await comeBack(account({ email: user.email.toUpperCase() }));
  expect(await assay.table.items()).toEqual(before);

  const { key, expires_at, created_at } = await dataOf(accept(body), 201);
  expect(Date.parse(expires_at) - Date.parse(created_at)).toBe(12 * 3_600_000);
  expect((await dataOf(as(key).get('/me'))).id).toBe(user.id);
  expect((await Promise.all([accept(body), accept(body)])).map(({ status }) => status)).toEqual([422, 422]);
});

test('an attempt is spent even if the provider gives it a second code', async () => {
  const [user] = await Promise.all([newStaff(), use()]);
  const { url, verifier } = await dataOf(anonymous.post('/sign-in/sso'));
  const sub = account({ email: user.email });
  const tries = [1, 2, 3].map(async () => accept({ verifier, callback_url: await provider.visit(url, sub) }));
  expect((await Promise.all(tries)).map(({ status }) => status).sort()).toEqual([201, 422, 422]);
});

test('an attempt ends after ten minutes, and its time cannot be moved', () => {
  const verifier = newVerifier('2027-01-01T12:00:00.000Z');
  expect(endOf(verifier, '2027-01-01T12:09:59.000Z')).toBe('2027-01-01T12:10:00.000Z');
  expect(endOf(verifier, '2027-01-01T12:10:00.000Z')).toBeUndefined();
  const stateOf = (text) => attemptOf(text, { attempt_key: 'key' }).state;
  expect(stateOf(verifier.replace(/^1/, '2'))).not.toBe(stateOf(verifier));
});

test("another attempt's verifier, a cancelled sign-in and a token signed with another key are refused", async () => {
  const [user] = await Promise.all([newStaff(), use()]);
  const sub = account({ email: user.email });
  const [first, second] = [await comeBack(sub), await comeBack(sub)];
  expect((await accept({ ...first, verifier: second.verifier })).status).toBe(422);
  expect(await signIn('')).toMatch(/cancelled/);
  answering('/jwks', provider.otherKeys());
  expect(await signIn(sub)).toMatch(/not accepted/);
});

test('only a verified address of a member of staff finds a user', async () => {
  const [user, client] = await Promise.all([newStaff(), make.company().then((one) => make.user('client', one)), use()]);
  const kate = await dataOf(admin.post('/users', { name: 'Kate', email: 'kate@example.com', type: 'manager' }), 201);
  const refusals = [
    [{ email: user.email, email_verified: false }, /not verified/],
    [{ email: user.email, email_verified: 'false' }, /not verified/],
    [{ email: user.email, xms_edov: false }, /not verified/],
    [{}, /no valid e-mail address/],
    [{ email: kate.email.replace('k', '\u212A') }, /no valid e-mail address/],
    [{ email: 'stranger@example.com' }, /No member of staff/],
    [{ email: client.email }, /No member of staff/],
  ] as const;
  for (const [claims, reason] of refusals) expect(await signIn(account(claims))).toMatch(reason);
});

test('an account stays with its user whatever it claims, until an admin changes the address or the provider', async () => {
  const [user, colleague] = await Promise.all([newStaff(), newStaff(), use()]);
  const [first, second] = [account({ email: user.email }), account({ email: user.email })];
  expect(await signIn(first)).toBe(user.id);
  await use();
  expect(await signIn(second)).toMatch(/another account/);
  expect(await signIn(account({ email: colleague.email }, first))).toBe(user.id);

  const { email } = person();
  await dataOf(admin.patch(`/users/${user.id}`, { email }));
  expect(await signIn(account({ email: user.email }, first))).toMatch(/No member of staff/);
  expect(await signIn(account({ email }, second))).toBe(user.id);

  await use({ client_id: 'another' });
  await use();
  expect(await signIn(account({ email }))).toBe(user.id);
});

test('a removed user is refused, and can come back with the same account', async () => {
  const [user] = await Promise.all([newStaff(), use()]);
  const sub = account({ email: user.email });
  await signIn(sub);
  await dataOf(admin.delete(`/users/${user.id}`));
  expect(await signIn(sub)).toMatch(/No member of staff/);
  const again = await dataOf(admin.post('/users', { name: 'Back', email: user.email, type: 'pentester' }), 201);
  expect(await signIn(sub)).toBe(again.id);
});

test('when it is required, staff get no link and no key by mail, and clients do', async () => {
  const [user, client] = await Promise.all([newStaff(), make.user('client', await make.company())]);
  const requestLinks = () => Promise.all([user, client].map(({ email }) => anonymous.post('/sign-in', { email })));
  await requestLinks();
  await use({ required: true });
  await requestLinks();

  const [invitation, link, ...more] = tokensFor(user.email);
  expect(more).toEqual([]);
  expect(sentencesOf(await anonymous.post('/invitations/accept', { token: invitation }))).toMatch(/single sign-on/);
  expect(sentencesOf(await anonymous.post('/sign-in/accept', { token: link }))).toMatch(/single sign-on/);
  await dataOf(anonymous.post('/sign-in/accept', { token: tokensFor(client.email).at(-1) }), 201);
});

test('a wrong secret is named, and locks no admin out, even while the provider is down', async () => {
  const [user] = await Promise.all([newStaff(), use({ client_secret: 'wrong', required: true })]);
  expect(await signIn(account({ email: user.email }))).toMatch(/client id or secret/);

  answering('', {}, 500);
  const { key } = await bootstrapAdmin({ name: user.name, email: user.email });
  await dataOf(as(key).put(SSO, { required: false }));
  await dataOf(anonymous.post('/invitations/accept', { token: tokensFor(user.email)[0] }), 201);
});

test('the secret is in a backup, but in no answer, audit entry or log, and sign-ins leave no drift', async () => {
  const [user, saved] = await Promise.all([newStaff(), use()]);
  const sub = account({ email: user.email });
  await signIn(sub);
  answering('/token', { error: settings.client_secret, error_description: settings.client_secret }, 400);
  const shown = [saved, await signIn(sub), (await admin.get('/audit-log')).text, assay.logs];

  expect(JSON.stringify(shown)).toContain('A sign-in failed at the provider');
  expect(JSON.stringify(shown)).not.toContain(settings.client_secret);
  expect(JSON.stringify(await collect(exportTable(new Date().toISOString())))).toContain(settings.client_secret);
  expect((await recount({ repair: false })).drift).toEqual([]);
});
