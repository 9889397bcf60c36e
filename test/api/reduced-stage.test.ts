import { expect, test } from '@jest/globals';
import { dataOf } from '../support/builders.ts';
import { instanceForFile } from '../support/instance.ts';
import { person } from '../support/samples.ts';

const { admin, anonymous, make, mails } = await instanceForFile({ streaming: false, mail: false });

test('without streaming, an answer over 6 MB is a clear error, and its pages still come', async () => {
  const list = `/projects/${(await make.project()).uuid}/findings`;
  const file = `title,severity,description\n${`Large,low,${'é'.repeat(49_000)}\n`.repeat(35)}`;
  for (let round = 0; round < 2; round += 1) await dataOf(admin.upload(`${list}/import-csv`, file));

  expect(await admin.get(list)).toMatchObject({ status: 413, body: { message: expect.stringContaining('per_page') } });
  expect(await dataOf(admin.get(`${list}?per_page=50`))).toHaveLength(50);
});

test("without mail, a new user's link goes to the inviter, and a renewed one to nobody", async () => {
  const invite = (body) => dataOf(admin.post('/users', body, { 'idempotency-key': 'once' }), 201);
  const body = { ...person(), type: 'manager' };
  const user = await invite(body);
  expect([user.email_sent, mails()]).toEqual([false, []]);
  await dataOf(anonymous.post('/invitations/accept', { token: user.invitation_url.split('/').at(-1) }), 201);

  for (const again of [await invite(body), await dataOf(admin.post(`/users/${user.id}/invitation`))]) {
    expect([again.id, again.email_sent, again.invitation_url]).toEqual([user.id, false, undefined]);
  }
});

test('a workbook, which the gateway would pass on as base64, is left to a job', async () => {
  const { status, body } = await admin.get('/templates/vulnerabilities/export?format=xlsx');
  expect([status, body.errors.format]).toEqual([422, [expect.stringContaining('respond-async')]]);
});
