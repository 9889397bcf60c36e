import { expect, test } from '@jest/globals';
import { mailboxOf } from '../../../shared/domain/delivery.ts';
import { awsError } from '../../support/aws-calls.ts';
import { dataOf, unique } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { PDF } from '../../support/samples.ts';
import { bringForward, settle } from './settle.ts';

const assay = await instanceForFile({ readsStream: true, waits: { redeliver: 1 } });
const { admin, make } = assay;
const PRIVATE = unique('private');

const noticesTo = ({ email }) => assay.mailsTo(email).filter(({ text }) => !text.includes('asyt_'));
const subjectsTo = (user) =>
  noticesTo(user)
    .map(({ subject }) => subject)
    .sort();
const pathOfNew = async (project) =>
  `/findings/${(await make.finding(project, { title: PRIVATE, status: 'done' })).uuid}`;
const comment = ({ api }, path, fields = {}) => dataOf(api.post(`${path}/comments`, { body: PRIVATE, ...fields }), 201);

test('each event is mailed to those whom it concerns, never to the one who acted, and holds no text', async () => {
  const { company, project, manager, pentester, client } = await make.engagement();
  const [colleague, bystander] = await Promise.all([make.user('client', company), make.user('admin')]);
  const path = await pathOfNew(project);
  await comment(client, path);
  await comment(pentester, path, { internal: false });
  await comment(pentester, path, { internal: true });
  const retest = await dataOf(client.api.post(`${path}/retests`, { note: PRIVATE }), 201);
  await dataOf(pentester.api.patch(`${path}/retests/${retest.id}`, { verdict: 'not_fixed' }));
  await dataOf(pentester.api.post(`${path}/review`, { action: 'request' }));
  await dataOf(manager.api.post(`${path}/review`, { action: 'request_changes', note: PRIVATE }));
  await dataOf(pentester.api.post(`${path}/review`, { action: 'request', reviewer_id: bystander.id }));
  await dataOf(bystander.api.post(`${path}/review`, { action: 'approve' }));
  await dataOf(manager.api.put(`${path}/acceptance`, { reason: PRIVATE }));
  const reports = `/projects/${project.uuid}/reports`;
  const report = await dataOf(admin.upload(`${reports}/upload`, PDF, 'final.pdf'), 201);
  for (const _ of ['first', 'again']) await dataOf(admin.patch(`${reports}/${report.id}`, { published: true }));
  await settle();

  const [commented, published] = ['A comment has been added', 'A report has been published'];
  const [retestAsked, reviewAsked] = ['A retest has been requested', 'A review has been requested'];
  const readers = [manager, pentester, bystander, client, colleague];
  expect(readers.map(subjectsTo)).toEqual([
    [commented, retestAsked, reviewAsked],
    [commented, 'A finding has been approved', retestAsked, 'A risk has been accepted', 'Changes have been requested'],
    [reviewAsked],
    [commented, published, 'A retest has been answered'],
    [commented, published],
  ]);
  for (const { text } of readers.flatMap(noticesTo)) {
    expect([project.name, `${assay.url}/#/`, PRIVATE].map((part) => text.includes(part))).toEqual([true, true, false]);
  }
});

test('the admins are mailed where a project has neither testers nor managers', async () => {
  const [company, owner] = await Promise.all([make.company(), make.user('admin')]);
  await comment(await make.user('client', company), await pathOfNew(await make.project({ client_id: company.id })));
  await settle();
  expect(subjectsTo(owner)).toEqual(['A comment has been added']);
});

test('past 20 mails an hour, and for a daily reader, one digest comes, of the projects that they still see', async () => {
  const { company, team, project, manager, pentester, client } = await make.engagement();
  const [lost, silent] = await Promise.all([
    make.project({ client_id: company.id, team_id: team.id }),
    make.user('pentester'),
  ]);
  await dataOf(admin.put(`/projects/${project.uuid}/members/${silent.id}`));
  expect(await dataOf(manager.api.patch('/me', { notifications: 'daily', type: 'admin' }))).toMatchObject({
    notifications: 'daily',
    type: 'manager',
  });
  await dataOf(silent.api.patch('/me', { notifications: 'off' }));
  const path = await pathOfNew(project);
  await Promise.all(Array.from({ length: 23 }, () => comment(client, path)));
  await comment(client, await pathOfNew(lost));
  await settle();
  expect([pentester, manager, silent].map((user) => noticesTo(user).length)).toEqual([20, 0, 0]);

  await dataOf(admin.patch(`/projects/${lost.uuid}`, { team_id: null }));
  for (const { id } of [pentester, manager, silent]) await bringForward(mailboxOf(id));
  await settle(assay.sweep);

  expect([pentester, manager, silent].map((user) => noticesTo(user).length)).toEqual([21, 1, 0]);
  expect(noticesTo(pentester).at(-1).text).toContain('A comment has been added (3 times): finding 1');
  expect(noticesTo(manager)[0].text).toContain(`In ${project.name}:\n- A comment has been added (23 times)`);
  expect(noticesTo(manager)[0].text).not.toContain(lost.name);
});

test('a mail that SES refuses is tried again, and its request never knew', async () => {
  const { project, pentester, client } = await make.engagement();
  const path = await pathOfNew(project);
  const refusal = assay.aws.intercept({ service: 'ses' }, (call) => awsError(call, 'MessageRejected'), { times: 2 });
  await dataOf(client.api.post(`${path}/retests`), 201);
  await settle();
  expect([refusal.hits, subjectsTo(pentester)]).toEqual([2, ['A retest has been requested']]);
});
