import { expect, test } from '@jest/globals';
import { dataOf, unique } from '../support/builders.ts';
import { instanceForFile, startTestInstance } from '../support/instance.ts';
import { ASYNC, endOf, lapse, until } from '../support/jobs.ts';
import { mentions } from './proofs/faults.ts';
import { csvOf } from './proofs/sample-files.ts';

// Of CloudFront's 60 seconds, this leaves a request half of one.
const waits = { beforeTimeout: 59_500, lease: 400 };
const assay = await instanceForFile({ waits });

/** Sends an import whose commit is held back for longer than a request may take. */
async function slowImport({ admin, aws, make }, headers = {}) {
  const list = `/projects/${(await make.project()).uuid}/findings`;
  const commit = aws.hold((call) => call.function === 'import' && mentions(call, '.imported'));
  const send = (more = {}) =>
    admin.upload(`${list}/import-csv`, csvOf(['Slow']), 'a.csv', { headers: { ...headers, ...more } });
  const [answer] = await Promise.all([send(), commit.reached]);
  expect([answer.status, answer.body.success]).toEqual([504, false]);
  return { id: answer.body.job_id, commit, send, total: async () => (await admin.get(list)).body.total };
}

test('work that would outlast the connection is answered 504, and goes on as the job that is named', async () => {
  const { admin, aws } = assay;
  const { id, commit, send, total } = await slowImport(assay, { 'idempotency-key': unique('key') });
  const renewals = aws.intercept(
    (call) => mentions(call, 'ConditionCheck') && mentions(call, id),
    (_, forward) => forward(),
  );
  await until(() => renewals.hits > 5);
  expect(await dataOf(send(ASYNC), 202)).toMatchObject({ id, status: 'running' });

  commit.release();

  expect((await endOf(admin, id)).result).toMatchObject({ status: 200, body: { data: { success_count: 1 } } });
  expect(await total()).toBe(1);
  expect(aws.calls.filter((call) => call.service === 'lambda')).toHaveLength(1);
});

test('where streaming is off and the function stops with its answer, the sweep resumes the job', async () => {
  const reduced = await startTestInstance({ streaming: false, waits });
  try {
    const { id, commit, total } = await slowImport(reduced);
    await reduced.kill('uploads');
    commit.release();

    await lapse(reduced, id);

    expect([(await endOf(reduced.admin, id)).result.status, await total()]).toEqual([200, 1]);
  } finally {
    await reduced.stop();
  }
});
