import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, test } from '@jest/globals';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { fixtureGateway } from './fixture-gateway.ts';

const MIB = 1024 * 1024;
const MULTIPART = 'multipart/form-data; boundary=b';
const IMPORT = '/templates/vulnerabilities/import-csv';

const portal = scratchFolder();
const { url, send, bucket } = await fixtureGateway({ staticDirectory: portal });
const withoutBucket = await fixtureGateway({ bucket: 'missing' });

const eventOf = async (path, init) => (await send(path, init)).json();
const upload = (body, headers = {}) => ({ method: 'POST', body, headers: { 'content-type': MULTIPART, ...headers } });

async function expectFailure(sent, status) {
  const response = await sent;
  expect(response.status).toBe(status);
  expect(response.headers.get('x-request-id')).toMatch(/^[\da-f-]{36}$/);
  expect(await response.json()).toMatchObject({ success: false, message: expect.any(String) });
  return response;
}

describe('events', () => {
  test('a request becomes a REST proxy event, with the context of the authorizer', async () => {
    const init = { method: 'PUT', body: '{"name":"é"}', headers: { 'iF-match': '"1"' } };
    expect(await eventOf('/teams/a%20b?tag=1&tag=x%26y&constructor=', init)).toMatchObject({
      resource: '/api/v1/teams/{team_id}',
      httpMethod: 'PUT',
      pathParameters: { team_id: 'a%20b' },
      headers: { 'iF-match': '"1"' },
      stageVariables: { publicUrl: url },
      queryStringParameters: { tag: 'x&y', constructor: '' },
      multiValueQueryStringParameters: { tag: ['1', 'x&y'] },
      body: '{"name":"é"}',
      isBase64Encoded: false,
      requestContext: { authorizer: { principalId: '7', caller: '{"id":7}' } },
    });
  });

  test('what a request lacks is null, and a literal segment wins over a variable', async () => {
    expect(await eventOf('/teams/my')).toMatchObject({
      resource: '/api/v1/teams/my',
      pathParameters: null,
      queryStringParameters: null,
      body: null,
    });
  });

  test.each([
    ['GET', '/nothing/here', '/{proxy+}'],
    ['DELETE', '/teams/my', '/api/v1/teams/my'],
  ])('%s %s reaches the catch-all without a key', async (method, path, resource) => {
    expect(await eventOf(path, { method, key: '' })).toMatchObject({
      resource,
      path: `/api/v1${path}`,
    });
  });
});

describe('the authorizer', () => {
  test.each([
    ['', 401],
    ['unknown', 401],
    ['denied', 403],
    ['fault', 503],
    ['nested', 503],
  ])('the key "%s" gives %d', async (key, status) => {
    const response = await expectFailure(send('/teams', { key }), status);
    expect(response.headers.has('retry-after')).toBe(status === 503);
  });
});

describe('limits', () => {
  test.each(['|', '{', '}'])('a %s in a query is refused unless it is encoded', async (character) => {
    await expectFailure(send(`/teams?search=${character}`), 400);
    expect((await send(`/teams?search=${encodeURIComponent(character)}`)).status).toBe(200);
  });

  test('a query is split at a semicolon that is not encoded', async () => {
    expect((await eventOf('/teams?a=1;b=2%3B3')).queryStringParameters).toEqual({ a: '1', b: '2;3' });
  });

  test('a URL of 8,192 bytes passes, and a longer one is refused', async () => {
    const pathOf = (bytes) => '/teams?q='.padEnd(bytes - '/api/v1'.length, 'x');
    expect((await send(pathOf(8192))).status).toBe(200);
    await expectFailure(send(pathOf(8193)), 414);
  });

  test('a client that sends far too much still gets its answer', async () => {
    await expectFailure(send('/teams', { method: 'POST', body: Buffer.alloc(30 * MIB) }), 413);
    await expectFailure(send(IMPORT, upload(Buffer.alloc(10 * MIB + 1))), 422);
  });

  test.each([5, 11])('an upload of %d MiB that hides its length from the edge reaches no function', async (size) => {
    await expectFailure(send(IMPORT, upload(Readable.from([Buffer.alloc(size * MIB)]))), 413);
  });
});

describe('uploads', () => {
  test('one of 4 MiB reaches the function in base64', async () => {
    const body = Buffer.alloc(4 * MIB, 0xff);
    const event = await eventOf(IMPORT, upload(body));
    expect(event.isBase64Encoded).toBe(true);
    expect(Buffer.from(event.body, 'base64').equals(body)).toBe(true);
  });

  test('one of 10 MiB goes into the bucket whole, with its target, and is answered with a 303', async () => {
    const body = Buffer.alloc(10 * MIB, 0xfe);
    const response = await expectFailure(send(`${IMPORT}?dry_run=true`, upload(body, { 'idempotency-key': 'k' })), 303);
    const id = response.headers.get('x-request-id');
    expect(response.headers.get('location')).toBe(`/api/v1/uploads/${id}`);

    const stored = await bucket.get(`uploads/7/${id}`);
    expect(stored.bytes.equals(body)).toBe(true);
    expect(stored.contentType).toBe(MULTIPART);
    expect(stored.metadata['idempotency-key']).toBe('k');
    expect(decodeURIComponent(stored.metadata.target)).toBe(`/api/v1${IMPORT}?dry_run=true`);
  });

  test('a large one that the authorizer refuses is not stored', async () => {
    const before = await bucket.keys();
    await expectFailure(send(IMPORT, { ...upload(Buffer.alloc(5 * MIB)), key: 'denied' }), 403);
    expect(await bucket.keys()).toEqual(before);
  });

  test('a large one that the bucket refuses is a 503, not a redirect', async () => {
    await expectFailure(withoutBucket.send(IMPORT, upload(Buffer.alloc(5 * MIB))), 503);
  });
});

describe('the portal', () => {
  test.each([
    ['/', 'index.html'],
    ['/docs', 'docs.html'],
  ])('%s is %s, under the content security policy', async (path, file) => {
    writeFileSync(join(portal, file), file);
    const response = await fetch(url + path);
    expect(await response.text()).toBe(file);
    expect(response.headers.get('content-type')).toBe('text/html; charset=utf-8');
    expect(response.headers.get('content-security-policy')).toContain("default-src 'self'");
  });

  test('no file outside its folder is served', async () => {
    writeFileSync(join(portal, '..', 'outside.txt'), 'private');
    const response = await new Promise((resolve) => get(url, { path: '/../outside.txt' }, resolve));
    expect(response.resume().statusCode).toBe(404);
  });
});
