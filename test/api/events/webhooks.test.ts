import { expect, test } from '@jest/globals';
import { after, DAY } from '../../../shared/domain/time.ts';
import { findWebhook, noteOnWebhook } from '../../../shared/store/webhooks.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { eventually, receiverForFile } from '../../support/receiver.ts';
import { erasables } from '../proofs/erasables.ts';
import { bringForward, settle } from './settle.ts';

const assay = await instanceForFile({ readsStream: true, waits: { redeliver: 1 } });
const { admin, make, mailsTo } = assay;
const { inbox, listen } = await receiverForFile();
const CREATED = { events: ['finding.created'] };
const daysAgo = (days: number) => after(new Date().toISOString(), -days * DAY);

/** An answer that the test gives when it is ready to. */
function holdAnswers(hook) {
  let release: (status: number) => void;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  hook.answer = () => held;
  return release;
}

test('a webhook hears only the types and the project that it asks for, and nothing while it is off', async () => {
  const { team, project, manager } = await make.engagement();
  const other = await make.project({ team_id: team.id });
  await settle();
  const hooks = [];
  for (const fields of [{ events: ['retest.*'] }, { project_id: other.id }, { active: false }]) {
    hooks.push(await listen(manager.api, fields));
  }
  await dataOf(admin.post(`/findings/${(await make.finding(project)).uuid}/retests`), 201);
  await make.finding(other);
  await settle();

  const heard = hooks.map((hook) => hook.events().map(({ type }) => type));
  expect(heard).toEqual([['retest.requested'], ['finding.created'], []]);
});

test('bad input is refused on its field, and an eleventh webhook even in a race', async () => {
  const { api } = await make.user('pentester');
  const { url } = inbox();
  const faults = [{ url: url.replace('//', '//a:b@') }, { events: ['findings.*'] }, { events: [] }, { format: 'xml' }];
  for (const fault of [...faults, { project_id: (await make.project()).id }]) {
    const { errors } = (await api.post('/webhooks', { url, ...fault })).body;
    expect(Object.keys(errors).map((path) => path.split('.')[0])).toEqual(Object.keys(fault));
  }
  const create = () => api.post('/webhooks', { url, active: false });
  for (let count = 0; count < 9; count += 1) await dataOf(create(), 201);
  const answers = await Promise.all([create(), create(), create()]);
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 422, 422]);
});

test('a failed delivery comes again under one id, is given up after a day, and can be sent by hand', async () => {
  const { project, pentester } = await make.engagement();
  const hook = await listen(pentester.api, CREATED);
  const release = holdAnswers(hook);
  await make.finding(project);
  await eventually('an attempt', () => hook.requests.length === 1);
  await bringForward({ user_id: pentester.id, webhook_id: hook.id }, { created_at: daysAgo(1) });
  release(503);
  await settle();
  const [failed] = await hook.deliveries('?status=failed');
  expect(failed).toMatchObject({ type: 'finding.created', response_status: 503, next_attempt_at: null });
  expect((await hook.read()).failing_since).not.toBeNull();

  hook.answer = () => 204;
  await dataOf(pentester.api.post(`${hook.path}/deliveries/${failed.id}/retry`));
  await settle();
  expect(await hook.deliveries()).toMatchObject([{ status: 'delivered', attempts: 2, response_status: 204 }]);
  expect([await hook.deliveries('?status=failed'), (await hook.read()).failing_since]).toEqual([[], null]);
  expect(new Set(hook.requests.map(({ headers }) => headers['webhook-id']))).toEqual(new Set([failed.id]));

  const kept = JSON.stringify([assay.logs, await hook.read(), await dataOf(admin.get('/audit-log'))]);
  expect(kept).not.toContain(hook.secret);
  expect(JSON.stringify([assay.logs, await assay.table.items()])).not.toContain('The words of the receiver');
  expect(JSON.stringify(assay.logs)).not.toContain(hook.url);
});

test('a 410, or three days of failures, turns a webhook off and mails its owner, but a first failure does not', async () => {
  const { project, pentester } = await make.engagement();
  const hooks = [
    await listen(pentester.api, CREATED),
    await listen(pentester.api, CREATED),
    await listen(pentester.api, CREATED),
  ];
  const [gone, failing, shaky] = hooks;
  gone.answer = () => 410;
  failing.answer = () => 500;
  shaky.answer = (number) => (number === 1 ? 500 : 200);
  await noteOnWebhook({ ...(await findWebhook(pentester.id, failing.id)), version: 2, failing_since: daysAgo(3) });
  await make.finding(project);
  const notices = () => mailsTo(pentester.email).filter(({ subject }) => subject.includes('turned off'));
  await eventually('two mails', () => notices().length === 2);
  await settle();

  expect(await Promise.all(hooks.map(async (hook) => (await hook.read()).active))).toEqual([false, false, true]);
  expect(hooks.map(({ requests }) => requests.length)).toEqual([1, 1, 2]);
});

test('an owner who has lost the project is not sent its event again, by itself or by hand', async () => {
  const { project, pentester } = await make.engagement();
  const hook = await listen(pentester.api, CREATED);
  const release = holdAnswers(hook);
  await make.finding(project);
  await eventually('an attempt', () => hook.requests.length === 1);
  await dataOf(admin.delete(`/projects/${project.uuid}/members/${pentester.id}`));
  release(500);
  await settle();

  const [{ id, status }] = await hook.deliveries();
  const retry = await pentester.api.post(`${hook.path}/deliveries/${id}/retry`);
  expect([status, retry.status, hook.requests.length]).toEqual(['failed', 404, 1]);
});

test('a webhook ends with its expiring key, and with the admin who pointed it elsewhere', async () => {
  const [{ project, pentester }, leaver] = await Promise.all([make.engagement(), make.user('admin')]);
  const expiring = await make.key(pentester, { expires_at: daysAgo(-1) });
  const [lent, taken, elsewhere] = [await listen(expiring, CREATED), await listen(pentester.api, CREATED), inbox()];
  await dataOf(leaver.api.patch(taken.path, { url: elsewhere.url }));
  await make.finding(project);
  await settle();
  await dataOf(admin.delete(`/api-keys/${expiring.keyId}`));
  await dataOf(admin.delete(`/users/${leaver.id}`));
  await make.finding(project);
  await settle();

  expect([lent.requests.length, elsewhere.requests.length]).toEqual([1, 1]);
  expect(await dataOf(pentester.api.get('/webhooks'))).toMatchObject([{ active: false }, { active: false }]);
});

test('Slack and Teams get one line with a link, each in its own format', async () => {
  const { project, manager } = await make.engagement();
  const [slack, teams] = [
    await listen(manager.api, { ...CREATED, format: 'slack' }),
    await listen(manager.api, { ...CREATED, format: 'teams' }),
  ];
  const { uuid } = await make.finding(project);
  await settle();

  const line = `A finding has been created (finding.created): finding 1, High risk, in project ${project.id}.`;
  const link = `${assay.url}/#/findings/${uuid}`;
  expect(slack.events()).toEqual([{ text: `${line} <${link}|Open in Assay>` }]);
  const content = { type: 'AdaptiveCard', body: [{ type: 'TextBlock', text: `${line} [Open in Assay](${link})` }] };
  const attachments = [{ contentType: 'application/vnd.microsoft.card.adaptive', content }];
  expect(teams.events()).toMatchObject([{ type: 'message', attachments }]);
});

test("a client's erasure takes its users' webhooks, and everyone's deliveries about its projects", async () => {
  const [{ company, project, manager, client }, spared] = await Promise.all([make.engagement(), make.project()]);
  const [own, staffs] = [await listen(client.api), await listen(admin, CREATED)];
  await listen(manager.api);
  await Promise.all([make.finding(project, { status: 'done' }), make.finding(spared)]);
  await dataOf(admin.patch(`/projects/${project.uuid}`, { status: 'archived' }));
  await settle();
  await dataOf(admin.post(`/clients/${company.id}/purge`, { confirm: company.company_name }));

  expect(await erasables(assay).tracesOf(project.uuid.slice(0, 13), own.secret, `user/${client.id}/`)).toEqual([]);
  expect(await staffs.deliveries()).toHaveLength(1);
});
