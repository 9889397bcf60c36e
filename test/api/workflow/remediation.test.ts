import { describe, expect, test } from '@jest/globals';
import { after, DAY, dayOf } from '../../../shared/domain/time.ts';
import { endExpiredAcceptances } from '../../../shared/store/findings/acceptances.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';

const assay = await instanceForFile();
const { admin, make } = assay;
const { project, manager, pentester, client } = await make.engagement();

const inDays = (days, from = new Date().toISOString()) => after(from, days * DAY);
const released = (fields = {}, inProject = project) => make.finding(inProject, { status: 'done', ...fields });
const read = ({ uuid }) => dataOf(admin.get(`/findings/${uuid}`));
const accept = ({ uuid }, more = {}) => client.api.put(`/findings/${uuid}/acceptance`, { reason: 'Retired', ...more });

test("a release sets the due date by risk, from the client's days or else the firm's", async () => {
  const company = await make.company({ sla_days: { low: 90 } });
  const [ofFirm, ofClient] = await Promise.all([make.project(), make.project({ client_id: company.id })]);
  await dataOf(admin.patch('/settings', { sla_days: { critical: 7 } }));
  const critical = { impact: 'critical', probability: 'critical' };
  const draft = await make.finding(ofFirm, critical);

  const later = await dataOf(admin.patch(`/findings/${draft.uuid}`, { status: 'done' }));
  const low = await released({ impact: 'low', probability: 'low' }, ofClient);

  expect(draft.due_date).toBeNull();
  expect(later.due_date).toBe(dayOf(inDays(7, later.released_at)));
  expect(low.due_date).toBe(dayOf(inDays(90, low.released_at)));
  expect((await released(critical, ofClient)).due_date).toBeNull();
  expect((await released({ ...critical, due_date: '2100-01-01' }, ofFirm)).due_date).toBe('2100-01-01');
});

describe('an accepted risk', () => {
  test('is neither open nor overdue, until it is withdrawn', async () => {
    const finding = await released({ due_date: '2020-01-01' });
    const overdue = async () => (await client.api.get('/findings?overdue=true')).body.total;

    expect(await dataOf(accept(finding))).toMatchObject({ is_open: false, acceptance: { user: { id: client.id } } });
    expect(await overdue()).toBe(0);
    await dataOf(manager.api.delete(`/findings/${finding.uuid}/acceptance`));
    expect(await overdue()).toBe(1);
  });

  test('ends on its day, and a renewed one does not end on the old day', async () => {
    const [ending, renewed] = await Promise.all([released(), released()]);
    for (const finding of [ending, renewed]) await dataOf(accept(finding, { expires_on: dayOf(inDays(3)) }));
    await dataOf(accept(renewed, { expires_on: dayOf(inDays(30)) }));
    const openAfter = async (days) => {
      await endExpiredAcceptances(inDays(days));
      return [(await read(ending)).is_open, (await read(renewed)).is_open];
    };

    expect(await openAfter(1)).toEqual([false, false]);
    expect(await openAfter(4)).toEqual([true, false]);
    expect(await openAfter(31)).toEqual([true, true]);
  });

  test('ends when the risk rises, and not when it falls', async () => {
    const { uuid } = await dataOf(accept(await released()));
    const rate = (level) => dataOf(admin.patch(`/findings/${uuid}`, { impact: level, probability: level }));

    expect((await rate('medium')).acceptance).not.toBeNull();
    expect((await rate('critical')).acceptance).toBeNull();
  });

  test('is refused for a draft, and for a day that has come', async () => {
    const draft = await make.finding(project);
    expect((await admin.put(`/findings/${draft.uuid}/acceptance`, { reason: 'Why' })).status).toBe(409);
    expect((await accept(await released(), { expires_on: dayOf(inDays(0)) })).body.errors).toHaveProperty('expires_on');
  });
});

test('references go by risk, skip drafts, and never reuse a number, even at once', async () => {
  const own = await make.project();
  const give = () => admin.post(`/projects/${own.uuid}/findings/references`, { prefix: 'WEB' });
  const low = await released({ impact: 'low', probability: 'low' }, own);
  const [high, draft] = await Promise.all([released({ probability: 'high' }, own), make.finding(own)]);
  const references = () => Promise.all([high, low, draft].map(async (one) => (await read(one)).reference));

  const answers = await Promise.all([give(), give()]);

  expect(answers.map(({ body }) => body.updated_count).sort()).toEqual([0, 2]);
  expect(await references()).toEqual(['WEB-01', 'WEB-02', null]);
  await dataOf(admin.patch(`/findings/${low.uuid}`, { reference: null }));
  await give();
  expect(await references()).toEqual(['WEB-01', 'WEB-03', null]);
});

test("staff share or hide each other's comments, and only the author rewrites one", async () => {
  const comments = `/findings/${(await released()).uuid}/comments`;
  const { id } = await dataOf(pentester.api.post(comments, { body: 'First', internal: true }), 201);

  expect((await manager.api.patch(`${comments}/${id}`, { body: 'Not mine' })).status).toBe(403);
  expect((await client.api.patch(`${comments}/${id}`, { internal: false })).status).toBe(404);
  await dataOf(pentester.api.patch(`${comments}/${id}`, { body: 'Second' }));
  await dataOf(manager.api.patch(`${comments}/${id}`, { internal: false }));

  expect(await dataOf(client.api.get(comments))).toMatchObject([{ body: 'Second', edited_at: expect.any(String) }]);
});

test('a client sees who answered a retest and when, in the list of answered ones', async () => {
  const finding = await released();
  const retests = `/findings/${finding.uuid}/retests`;
  const { id } = await dataOf(client.api.post(retests), 201);

  await dataOf(pentester.api.patch(`${retests}/${id}`, { verdict: 'fixed' }));

  expect(await dataOf(client.api.get('/retests?answered=true'))).toMatchObject([
    { id, answered_by: { id: pentester.id }, answered_at: expect.any(String) },
  ]);
  expect(await read(finding)).toMatchObject({ is_open: false, fixed_at: expect.any(String) });
});

test('the adjusted score takes in the temporal metrics, and is null without any', async () => {
  const base = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';

  expect(await released({ cvss: `${base}/E:U/RL:O/RC:C` })).toMatchObject({
    cvss_score: 9.8,
    cvss_adjusted_score: 8.5,
  });
  expect((await released({ cvss: base })).cvss_adjusted_score).toBeNull();
});
