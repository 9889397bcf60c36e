import { expect, test } from '@jest/globals';
import { MOST_ATTEMPTS } from '../../../shared/domain/job.ts';
import { recount } from '../../../shared/store/maintenance/recount.ts';
import { dataOf, unique } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { ASYNC, endOf, lapse, startUpload, until } from '../../support/jobs.ts';
import { isWrite, mentions, refuse } from './faults.ts';
import { expectRecountToAgree } from './recount.ts';
import { csvOf, scanOf } from './sample-files.ts';

// No lease runs out and no message comes back by itself here, so each test says when that happens.
const assay = await instanceForFile({ waits: { lease: 600_000, requeue: 600_000, progress: 600_000 } });
const { admin, aws, make } = assay;

const totalOf = async (path: string) => (await admin.get(path)).body.total;
const logged = (id: string, message: string) =>
  assay.logs.filter(({ line }) => line.includes(id) && line.includes(`"${message}"`)).length;

async function anImport(route = 'import-csv', file = csvOf(['Row'])) {
  const list = `/projects/${(await make.project()).uuid}/findings`;
  return { start: () => startUpload(admin, `${list}/${route}`, file), effect: () => totalOf(list) };
}

/** Each gives a way to start its job, and to count how often that has taken effect. */
const JOBS = {
  import: anImport,
  scan: () => anImport('import-scan', scanOf(['Rule'])),

  async export() {
    const project = await make.project();
    const { title } = await make.finding(project);
    return {
      start: () => admin.get(`/projects/${project.uuid}/findings/export`, ASYNC),
      effect: async ({ body }) => (await (await fetch(body.data.url)).text()).split(title).length - 1,
    };
  },

  async report() {
    const path = `/projects/${(await make.project()).uuid}/reports`;
    return { start: () => admin.post(path, { format: 'docx' }, ASYNC), effect: () => totalOf(path) };
  },

  async 'follow-up'() {
    const [project, name] = [await make.project(), unique('again')];
    await make.finding(project, { status: 'done' });
    return {
      start: () => admin.post(`/projects/${project.uuid}/follow-up`, { name }, ASYNC),
      effect: () => totalOf(`/projects?search=${name}`),
    };
  },

  async purge() {
    const { id, company_name } = await make.company();
    await make.project({ client_id: id, status: 'archived' });
    const erasures = () => dataOf(admin.get('/audit-log?per_page=5'));
    return {
      start: () => admin.post(`/clients/${id}/purge`, { confirm: company_name }, ASYNC),
      effect: async () =>
        (await erasures()).filter(({ action, subject }) => action === 'client.erased' && subject.id === id).length,
    };
  },
};

const isOpen = async (id: string) =>
  (await assay.table.items()).some(({ pk, sk }) => pk === 'open-jobs' && sk.endsWith(id));

/** Starts a job, and from its `writes`th write on refuses every call, as if all that worked on it had died. */
async function dyingAfter(writes: number, start: () => Promise<unknown>) {
  const state = { made: 0, refused: 0 };
  const accepting = aws.hold({ function: 'worker' });
  const { id } = await dataOf(start(), 202);
  await accepting.reached;
  const rule = aws.intercept(
    (call) => !['authorizer', 'jobs'].includes(call.function),
    (call, forward) => {
      state.refused += Number(state.made >= writes);
      if (state.refused > 0) return refuse(call, forward);
      state.made += Number(isWrite(call));
      return forward();
    },
  );
  const failures = () => assay.logs.filter(({ line }) => line.includes('"Message failed"')).length;
  const before = failures();
  accepting.release();
  // When the last write allowed is the one that closes the job, no call is left to refuse.
  const hasSurvived = async () =>
    (await dataOf(admin.get(`/jobs/${id}`))).result && (state.made < writes || !(await isOpen(id)));
  await until(() => failures() > before || hasSurvived());
  rule.remove();
  return { id, hasDied: state.refused > 0 };
}

test.each(Object.keys(JOBS))('%s: after whichever write its job dies, the sweep has it done, once', async (kind) => {
  let deaths = 0;
  for (let hasDied = true; hasDied; deaths += 1) {
    const { start, effect } = await JOBS[kind]();
    const died = await dyingAfter(deaths, start);
    hasDied = died.hasDied;

    if (!(await dataOf(admin.get(`/jobs/${died.id}`))).result) await lapse(assay, died.id);

    const { status, result } = await endOf(admin, died.id);
    expect([deaths, status, await effect(result)]).toEqual([deaths, 'succeeded', 1]);
  }
  expect(deaths).toBeGreaterThan(4);
});

test('repeated messages, before, during and after, make one attempt', async () => {
  const { start, effect } = await anImport();
  const messages = [];
  aws.intercept({ operation: 'SendMessage' }, async (_, forward) => {
    messages.push(forward);
    await Promise.all([forward(), forward()]);
    return forward();
  });
  const commit = aws.hold((call) => call.function === 'import' && mentions(call, '.imported'));
  const { id } = await dataOf(start(), 202);
  await commit.reached;
  const repeat = async () => {
    const look = aws.hold({ function: 'worker', operation: 'BatchGetItem' }, 'after');
    await messages[0]();
    await look.reached;
    look.release();
  };

  await repeat();
  commit.release();
  await until(async () => !(await isOpen(id)));
  await repeat();

  expect([logged(id, 'Attempt ended'), await effect()]).toEqual([1, 1]);
});

test('a function that is killed in the middle of a job leaves it to the next attempt', async () => {
  const { start, effect } = await anImport();
  const commit = aws.hold((call) => call.function === 'import' && mentions(call, '.imported'));
  const { id } = await dataOf(start(), 202);
  await commit.reached;

  await Promise.all([assay.kill('worker'), assay.kill('uploads'), assay.kill('import')]);
  commit.drop();
  await lapse(assay, id);

  expect([(await endOf(admin, id)).status, await effect()]).toEqual(['succeeded', 1]);
});

test('an attempt that was only slow cannot commit after the one that replaced it', async () => {
  const { start, effect } = await anImport();
  const commit = aws.hold((call) => call.function === 'import' && mentions(call, '.imported'));
  const { id } = await dataOf(start(), 202);
  await commit.reached;
  await lapse(assay, id);
  const ended = await endOf(admin, id);

  commit.release();

  await until(() => logged(id, 'Attempt failed') > 0);
  expect([await endOf(admin, id), await effect()]).toEqual([ended, 1]);
});

test.each([
  ['import-csv', csvOf(['Row'])],
  ['import-scan', scanOf(['Rule'])],
])('%s: a job that keeps failing is given up, and a late attempt then stores nothing', async (route, file) => {
  const { start, effect } = await anImport(route, file);
  const commit = aws.hold((call) => call.function === 'import' && mentions(call, '.imported'));
  const orphans = [];
  aws.intercept({ function: 'uploads', service: 'lambda' }, async (_, forward) => {
    if (orphans.length === 0) orphans.push(forward(), await commit.reached);
    return 'drop';
  });
  const { id } = await dataOf(start(), 202);
  for (let attempts = 1; attempts <= MOST_ATTEMPTS; attempts += 1) {
    await until(() => logged(id, 'Attempt ended') === attempts);
    await lapse(assay, id);
  }
  const { status, result } = await endOf(admin, id);

  commit.release();
  await orphans[0];

  expect([status, result.status, await effect()]).toEqual(['failed', 503, 0]);
  expect(assay.logs.some(({ line }) => line.includes('"JobFailed":1'))).toBe(true);
});

test('check finds a job that the sweep could not, and repair hands it back', async () => {
  const { start, effect } = await anImport();
  const lost = aws.intercept({ operation: 'SendMessage' }, refuse);
  const { id } = await dataOf(start(), 202);
  lost.remove();
  await assay.table.delete({ pk: 'open-jobs', sk: `${'1'.padStart(12, '0')}/${id}` });

  expect((await recount({ repair: true })).drift).toMatchObject([{ kind: 'stuck-job', repaired: true }]);

  await lapse(assay, id);
  expect([(await endOf(admin, id)).status, await effect()]).toEqual(['succeeded', 1]);
});

test('after all these deaths, a recount agrees', () => expectRecountToAgree(assay));
