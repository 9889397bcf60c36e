import { randomBytes } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { BASE_PATH } from '../../../shared/contract/index.ts';
import { type AwsCall, awsError } from '../../support/aws-calls.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile } from '../../support/instance.ts';
import { isWrite, mentions, refuse, throttle } from './faults.ts';
import { prepare } from './operations/index.ts';
import { expectRecountToAgree } from './recount.ts';
import { csvOf, keptInBucket, titlesOf } from './sample-files.ts';

const assay = await instanceForFile({ waits: { retry: 3000 } });
const { admin, aws, bucket, make, table } = assay;

/** A failed request may use up ids and numbers, and is a use of its key. */
async function contents() {
  const isBookkeeping = ({ pk, sk }) => pk.startsWith('ids/') || sk === 'layout/last' || sk.startsWith('key/');
  return (await table.items()).filter((item) => !isBookkeeping(item));
}

function expectToComeBackLater({ status, headers }) {
  expect(status).toBe(503);
  expect(Number(headers.get('retry-after'))).toBeGreaterThan(0);
}

test('while DynamoDB stays throttled, every request ends in a 503 and the table is as it was', async () => {
  const [operations, reader, unread] = await Promise.all([prepare(assay), make.user('manager'), make.project()]);
  await make.finding(unread);
  const before = await contents();

  // An import may note its rows, so that it fails at its last step and has to take them back.
  const isImportNote = (call: AwsCall) => call.input.TransactItems.length === 1 && mentions(call, 'pending-imports');
  aws.intercept((call) => call.operation === 'TransactWriteItems' && isWrite(call) && !isImportNote(call), throttle);
  aws.intercept((call) => call.function === 'authorizer' && mentions(call, `"user/${reader.id}"`), throttle);
  aws.intercept((call) => call.operation === 'Query' && mentions(call, unread.uuid.slice(0, 13)), throttle);
  const [statuses, ...reads] = await Promise.all([
    operations.send(),
    reader.api.get('/me'),
    admin.get(`/projects/${unread.uuid}/findings`),
  ]);
  aws.reset();

  expect(statuses).toEqual(operations.each(503));
  reads.forEach(expectToComeBackLater);
  expect(await contents()).toEqual(before);
});

const IMPORTS = ['importFindings', 'importScan', 'importTemplates', 'importLibrary'];
const INVOKERS = [...IMPORTS, 'createReport', 'createReportTemplate'];
const FILE_WRITERS = [...INVOKERS, 'createFinding', 'addEvidence', 'uploadReport'];

const FAILURES = [
  {
    failure: 'S3 stores nothing',
    names: FILE_WRITERS,
    filter: { operation: 'PutObject' },
    answer: (call) => awsError(call, 'SlowDown', 503),
  },
  {
    failure: "S3 does not store a job's result",
    names: [...IMPORTS, 'createReport'],
    filter: (call) => call.operation === 'PutObject' && ['import', 'render'].includes(call.function),
    answer: () => 'drop',
  },
  {
    failure: 'Lambda is throttled',
    names: INVOKERS,
    filter: { service: 'lambda' },
    answer: (call) => awsError(call, 'TooManyRequestsException', 429),
  },
];

test.each(FAILURES)('when $failure, what needs it ends in a 503 and can be sent again', async (failure) => {
  const operations = await prepare(assay, failure.names);

  aws.intercept(failure.filter, failure.answer);
  expect(await operations.send()).toEqual(operations.each(503));
  aws.reset();

  expect(await operations.effects()).toEqual(operations.each(0));
  expect(await operations.send()).toEqual(operations.each(200));
  expect(await operations.effects()).toEqual(operations.each(1));
});

test('an import whose invocation loses its answer is not run again by the repeat with its key', async () => {
  const list = `/projects/${(await make.project()).uuid}/findings`;
  const headers = { 'idempotency-key': 'lost invocation' };
  const send = () => admin.upload(`${list}/import-csv`, csvOf(['Once']), 'once.csv', { headers });
  aws.intercept({ service: 'lambda' }, (_, forward) => forward().then(() => 'drop'), { times: 1 });

  expectToComeBackLater(await send());

  const { imported_findings } = await dataOf(send());
  expect((await dataOf(admin.get(list))).map(({ uuid }) => uuid)).toEqual([imported_findings[0].uuid]);
});

test('text that S3 does not give is a 503, and never a finding without it', async () => {
  const project = await make.project();
  const { uuid } = await make.finding(project, { poc: keptInBucket('Proof') });
  aws.intercept({ operation: 'GetObject' }, (call) => awsError(call, 'InternalError', 500));

  expectToComeBackLater(await admin.get(`/findings/${uuid}`));
  expectToComeBackLater(await admin.patch(`/findings/${uuid}`, { title: 'Changed' }));
  expectToComeBackLater(await admin.get(`/projects/${project.uuid}/findings/export`));
  aws.reset();

  expect((await dataOf(admin.get(`/findings/${uuid}`))).poc).toBe(keptInBucket('Proof'));
});

test('deleting a file succeeds though S3 does not, since nothing points to it any more', async () => {
  const operations = await prepare(assay, ['deleteEvidence', 'deleteReport', 'deleteReportTemplate']);
  const files = await bucket.keys('data/');
  aws.intercept({ operation: 'DeleteObject' }, refuse);

  expect(await operations.send()).toEqual(operations.each(200));

  expect(await operations.effects()).toEqual(operations.each(1));
  expect(await bucket.keys('data/')).toEqual(files);
});

test('what sends mail is done though SES refuses it, and a new user gets the link to pass on', async () => {
  const operations = await prepare(assay, ['inviteClientUser', 'resendInvitation']);
  const ses = aws.intercept({ service: 'ses' }, (call) => awsError(call, 'MessageRejected'));

  expect(await operations.send()).toEqual(operations.each(200));
  const user = await dataOf(admin.post('/users', { name: 'New', email: 'new@example.com', type: 'manager' }), 201);

  expect(ses.hits).toBe(3);
  expect(await operations.effects()).toEqual(operations.each(1));
  expect(user.email_sent).toBe(false);
  await dataOf(assay.anonymous.post('/invitations/accept', { token: /asyt_\w+/.exec(user.invitation_url)[0] }), 201);
});

test('a list that fails after its status has gone is broken off, and cannot be taken for a whole one', async () => {
  const list = `/projects/${(await make.project()).uuid}/findings`;
  // Text that gzip cannot shrink to nothing, so that the first shelf is on its way before the second is given.
  const rows = titlesOf('Long', 260).map((title) => `${title},low,low,${randomBytes(1500).toString('hex')}`);
  await dataOf(admin.upload(`${list}/import-csv`, ['title,impact,probability,description', ...rows].join('\n')));

  for (const [path, encoding] of [
    [list, 'identity'],
    [list, 'gzip'],
    [`${list}/export?format=csv`, 'gzip'],
  ]) {
    const headers = { authorization: `Bearer ${admin.key}`, 'accept-encoding': encoding };
    const started = fetch(`${assay.url}${BASE_PATH}${path}`, { headers });
    aws.intercept(
      (call) => call.operation === 'Query' && mentions(call, '/shelf/1'),
      (call, forward) => started.then(() => refuse(call, forward)),
    );

    const response = await started;
    expect(response.status).toBe(200);
    const text = await response.text();
    if (path === list) expect(() => JSON.parse(text)).toThrow(SyntaxError);
    else expect(() => parse(text, { bom: true })).toThrow('Quote Not Closed');

    const logged = assay.logs.filter(({ line }) => line.includes(response.headers.get('x-request-id')));
    expect(logged.map(({ line }) => JSON.parse(line))).toMatchObject([
      { level: 'ERROR', status: 500, status_sent: 200 },
    ]);
    aws.reset();
  }
  expect(assay.logs.filter(({ line }) => line.includes('"AnswerBroken":1'))).toHaveLength(3);
});

test('after all these failures, a recount agrees', () => expectRecountToAgree(assay));
