import { randomUUID } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { ENDPOINTS } from '../../../shared/contract/index.ts';
import { instanceForFile } from '../../support/instance.ts';
import { sampleRequests, sendSample } from '../../support/sample-requests.ts';
import { delivered } from '../events/settle.ts';
import { EXPECTATIONS, PUBLIC } from './expectations.ts';

const assay = await instanceForFile();
const requestFor = sampleRequests(assay);
const home = await assay.make.engagement();
const abroad = { ...(await assay.make.engagement()), people: 'portal' };
const readOnlyAdmin = await assay.make.key({ id: 1 }, { read_only: true });

const CALLERS = [{ id: 1, type: 'admin', api: assay.admin }, home.manager, home.pentester, home.client];
const READS = ['GetItem', 'BatchGetItem', 'Query', 'GetObject', 'HeadObject'];
/** One notes a key's use, and the other sends an earlier request's ping. Neither is the request's doing. */
const BYSTANDERS = ['authorizer', 'deliver'];
const NO_SUCH_ID = 999_999;

/** The first thing in its path no longer exists, and nor does a team in its body. */
function withMissingThing({ path }, request) {
  const position = path.split('/').findIndex((segment) => segment.startsWith('{'));
  if (position === -1) return { ...request, json: { ...request.json, team_id: NO_SUCH_ID } };
  const segments = request.path.split('/');
  return {
    ...request,
    path: segments.with(position, /^\d+$/.test(segments[position]) ? NO_SUCH_ID : randomUUID()).join('/'),
  };
}

/** A refusal must reach no service with a write. */
async function statusOf(api, request) {
  const { result, calls } = await assay.aws.record(() => sendSample(api, request));
  if (result.status >= 400) {
    const writes = calls.filter((call) => !BYSTANDERS.includes(call.function) && !READS.includes(call.operation));
    expect(writes.map(({ service, operation }) => `${service} ${operation}`)).toEqual([]);
    expect(Object.keys(result.body).filter((field) => field !== 'errors')).toEqual(['success', 'message']);
  }
  return result.status;
}

/** One request serves until a write succeeds, unless it names a thing that belongs to one user. */
async function statusesOn(endpoint, thing) {
  const isPersonal = /\{(key_id|upload_id|job_uuid|webhook_id)\}/.test(endpoint.path);
  const statuses = [];
  let request: Awaited<ReturnType<typeof requestFor>> | undefined;
  for (const caller of CALLERS) {
    request ??= await requestFor(
      endpoint,
      thing === 'foreign' ? abroad : home,
      thing === 'foreign' ? abroad.manager : caller,
    );
    const status = await statusOf(caller.api, thing === 'missing' ? withMissingThing(endpoint, request) : request);
    statuses.push(status);
    if (isPersonal || (status < 400 && endpoint.method !== 'GET')) request = undefined;
  }
  return statuses;
}

test('every declared route has expectations, on all three kinds of thing if its path names one', () => {
  expect(Object.keys(EXPECTATIONS).sort()).toEqual([...new Set(ENDPOINTS.map(({ name }) => name))].sort());
  const naming = ENDPOINTS.filter(({ path }) => path.includes('{'));
  expect(naming.filter(({ name }) => !EXPECTATIONS[name].foreign || !EXPECTATIONS[name].missing)).toEqual([]);
  expect(ENDPOINTS.filter(({ needsKey }) => !needsKey).map(({ name }) => name)).toEqual(PUBLIC);
});

test.each(ENDPOINTS)(
  '$method $path answers each caller as expected, and a refusal writes nothing',
  async (endpoint) => {
    const expected = EXPECTATIONS[endpoint.name];
    const actual = {};
    for (const thing of Object.keys(expected)) actual[thing] = await statusesOn(endpoint, thing);
    expect(actual).toEqual(expected);
    if (PUBLIC.includes(endpoint.name)) return;

    const request = await requestFor(endpoint, home, CALLERS[0]);
    const isRead = endpoint.method === 'GET' && endpoint.name !== 'finishUpload';
    expect(await statusOf(assay.anonymous, request)).toBe(401);
    expect(await statusOf(readOnlyAdmin, request)).toBe(isRead ? expected.own[0] : 403);
  },
);

test('a round of refusals on a foreign engagement leaves the table exactly as it was', async () => {
  const refused = ENDPOINTS.filter(({ name }) => EXPECTATIONS[name].foreign?.[2] >= 400);
  const requests = [];
  for (const endpoint of refused) requests.push(await requestFor(endpoint, abroad, abroad.manager));

  await delivered();
  const before = await assay.table.items();
  for (const request of requests)
    expect((await sendSample(home.pentester.api, request)).status).toBeGreaterThanOrEqual(403);
  expect(await assay.table.items()).toEqual(before);
});
