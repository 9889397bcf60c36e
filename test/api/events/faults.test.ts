import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { collect } from '../../../shared/domain/collections.ts';
import { kindOf } from '../../../shared/store/all-kinds.ts';
import { AUDIT_ENTRY } from '../../../shared/store/kinds.ts';
import { exportTable } from '../../../shared/store/maintenance/export.ts';
import { restoreTable } from '../../../shared/store/maintenance/restore.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile, startTestInstance } from '../../support/instance.ts';
import { eventually, receiverForFile } from '../../support/receiver.ts';
import { isWrite, refuse } from '../proofs/faults.ts';
import { settle, unannounced } from './settle.ts';

// No stream is read here: the tests play its part, so that they can repeat, reorder and lose its records.

const waits = { stream: 0, channel: 1000, requeue: 1, redeliver: 1, slowReceiver: 300, receiver: 60_000 };
const assay = await instanceForFile({ waits });
const { admin, aws, make } = assay;
const { listen } = await receiverForFile();

const dispatch = (items) =>
  assay.invoke('dispatch', {
    Records: items.map(({ pk, sk }) => ({ dynamodb: { Keys: { pk: { S: pk }, sk: { S: sk } } } })),
  });

const recover = () => settle(() => assay.sweep().catch(() => {}));

/** A project with a webhook of its own, and nothing left to announce. */
async function listening() {
  const [project, owner] = await Promise.all([make.project(), make.user('admin')]);
  const hook = await listen(owner.api, { project_id: project.id, events: ['finding.created'] });
  await recover();
  const heard = () =>
    hook
      .events()
      .map(({ data }) => data.finding.number)
      .sort();
  return { project, hook, heard };
}

/** From its nth write on, nothing that the function tries gets through. Says afterwards whether it got that far. */
function dieAfter(name: string, writes: number) {
  let left = writes;
  const rule = aws.intercept({ function: name }, (call, forward) => {
    if (left === 0) return refuse(call, forward);
    if (isWrite(call) || call.service === 'sqs') left -= 1;
    return forward();
  });
  return { hasDied: () => left === 0, revive: rule.remove };
}

test('records that come twice, at once and out of order, and messages that come twice, deliver each event once', async () => {
  const { project, heard } = await listening();
  aws.intercept({ operation: 'SendMessage' }, (_, forward) => forward().then(() => forward()));
  for (let count = 0; count < 4; count += 1) await make.finding(project);
  const records = (await unannounced()).sort((a, b) => b.sk.localeCompare(a.sk));

  await Promise.all([dispatch(records), dispatch(records.toReversed()), dispatch([...records, ...records])]);
  await settle();
  await dispatch(records);
  await recover();

  expect(heard()).toEqual([1, 2, 3, 4]);
});

test('the sweep delivers an event whose record and whose message were both lost', async () => {
  const { project, heard } = await listening();
  const loss = aws.intercept({ operation: 'SendMessage' }, refuse, { times: 1 });
  await make.finding(project);
  await recover();
  expect([loss.hits, heard()]).toEqual([1, [1]]);
});

test.each(['dispatch', 'sweep'])('whichever write %s dies after, the event is delivered once', async (name) => {
  const { project, heard } = await listening();
  const deaths = [];
  for (let writes = 0; deaths.at(-1) !== false; writes += 1) {
    await make.finding(project);
    const death = dieAfter(name, writes);
    await (name === 'sweep' ? assay.sweep().catch(() => {}) : dispatch(await unannounced()));
    deaths.push(death.hasDied());
    death.revive();
    await recover();
  }
  expect(deaths.length).toBeGreaterThan(3);
  expect(heard()).toEqual(deaths.map((_, index) => index + 1));
});

test.each([0, 1, 2])('after deliver dies at its write %i, the event still comes, under one id', async (writes) => {
  const { project, hook } = await listening();
  await make.finding(project);
  const [death, logged] = [dieAfter('deliver', writes), assay.logs.length];
  await dispatch(await unannounced());
  await eventually('the death', () => assay.logs.slice(logged).some(({ line }) => line.includes('postpone')));
  death.revive();
  await recover();

  const [delivery] = await hook.deliveries();
  expect(delivery.status).toBe('delivered');
  expect(new Set(hook.requests.map(({ headers }) => headers['webhook-id']))).toEqual(new Set([delivery.id]));
});

test('a poisoned entry holds up no other, fails the sweep, and is announced once it is mended', async () => {
  const { project, heard } = await listening();
  await make.finding(project);
  const [poisoned] = await unannounced();
  await assay.table.put({ ...poisoned, doc: '{' });
  for (const _ of [2, 3]) await make.finding(project);

  await dispatch(await unannounced());
  await eventually('the others', () => heard().length === 2);
  await make.finding(project);
  for (const _ of ['first', 'again']) await expect(assay.sweep()).rejects.toThrow('announceMissedEvents');
  await eventually('the one after it', () => heard().length === 3);
  expect(assay.logs.some(({ line }) => line.includes(poisoned.sk))).toBe(true);

  await assay.table.put(poisoned);
  await assay.sweep();
  await settle();
  expect(heard()).toEqual([1, 2, 3, 4]);
});

test('receivers that hang delay no other, even when they are more than the queue has functions', async () => {
  const { project, heard } = await listening();
  const owners = await Promise.all([make.user('admin'), make.user('admin')]);
  const hanging = [];
  for (let count = 0; count < 12; count += 1) {
    hanging.push(await listen(owners[count % 2].api, { project_id: project.id, events: ['finding.created'] }));
  }
  // A receiver is known to be slow once it has been so.
  for (const hook of hanging) hook.answer = () => sleep(400, 200);
  await make.finding(project);
  await recover();

  const waiting = [];
  for (const hook of hanging) hook.answer = () => new Promise((answer) => waiting.push(answer));
  for (const number of [2, 3]) {
    await make.finding(project);
    await dispatch(await unannounced());
    await eventually('the quick receiver', () => heard().includes(number));
  }
  await eventually('a hanging call', () => waiting.length > 0);

  for (const hook of hanging) hook.answer = () => 200;
  for (const answer of waiting) answer(200);
  await recover();
  expect(hanging.map((hook) => new Set(hook.events().map(({ id }) => id)).size)).toEqual(Array(12).fill(3));
});

test.each([false, true])(
  'a restore announces nothing, and keeps webhooks on unless it revokes keys (%s)',
  async (revokeKeys) => {
    const { project, hook } = await listening();
    await make.finding(project);
    const now = new Date().toISOString();
    const pages = (await collect(exportTable(now))).map(({ items }) => items);
    expect(pages.flat().filter(({ events }) => events)).toHaveLength(1);

    const copy = await startTestInstance({ admin: false, waits });
    try {
      process.env.ASSAY_TABLE_NAME = copy.storage.tableName;
      expect((await restoreTable(pages, { revokeKeys, now })).drift).toEqual([]);
      await copy.sweep();
      const items = await copy.table.items();
      expect(items.filter(({ pk, doc = '' }) => /outbox|deliveries/.test(pk) || doc.includes('"events":[{'))).toEqual(
        [],
      );
      const restored = items.filter(({ pk }) => pk === 'webhooks').map(({ doc }) => JSON.parse(doc));
      expect(restored.find(({ id }) => id === hook.id)).toMatchObject({ secret: hook.secret, active: !revokeKeys });
    } finally {
      process.env.ASSAY_TABLE_NAME = assay.storage.tableName;
      await copy.stop();
    }
  },
);

test('the audit log lies in several partitions, and pages in order through them and those of the first release', async () => {
  const entries = (await assay.table.items()).filter((item) => kindOf(item) === AUDIT_ENTRY);
  expect(new Set(entries.map(({ pk }) => pk)).size).toBeGreaterThan(4);
  const [{ pk, sk, doc }] = entries;
  const cursor = `${sk}0`;
  const early = { ...JSON.parse(doc), cursor, events: undefined };
  await assay.table.put({ pk: pk.replace(/\/\d$/, ''), sk: cursor, format: 1, version: 1, doc: JSON.stringify(early) });

  const listed = [];
  for (let next = ''; next !== null; ) {
    const { data, meta } = (await admin.get(`/audit-log?per_page=9&before=${next}`)).body;
    listed.push(...data);
    next = meta.next;
  }
  const stored = [early, ...entries.map((item) => JSON.parse(item.doc))].sort((a, b) => (a.cursor < b.cursor ? 1 : -1));
  const brief = ({ action, subject }) => `${action} ${subject.id}`;
  expect(listed.map(brief)).toEqual(stored.map(brief));
  expect(JSON.stringify(await dataOf(admin.get('/audit-log')))).not.toContain('events');
});
