import { afterAll, expect, test } from '@jest/globals';
import { storageEnvironment } from '../../lib/local/environment.ts';
import { listenOnLoopback } from '../../lib/local/loopback.ts';
import { readObject } from '../../shared/files/bucket.ts';
import { WAITS_SETTING } from '../../shared/runtime/waits.ts';
import { callFunction } from '../../shared/tasks/invoke.ts';

// One listener stands for Lambda, which answers, and for S3, which never does.

const connections = new Set();
const { url, stop } = await listenOnLoopback((request, response) => {
  if (!request.url.endsWith('/invocations')) return;
  connections.add(request.socket);
  response.end('{}');
});
afterAll(stop);
Object.assign(process.env, storageEnvironment({ dynamodb: url, s3: url, tableName: 'none', bucketName: 'none' }), {
  AWS_ENDPOINT_URL_LAMBDA: url,
  [WAITS_SETTING]: JSON.stringify({ bucket: 50 }),
});

test('each call of a function has a new connection, since Lambda drops idle ones', async () => {
  await callFunction('import', {});
  await callFunction('import', {});
  expect(connections.size).toBe(2);
});

test('a call to a bucket that stays silent ends as a passing failure', async () => {
  await expect(readObject('data/a')).rejects.toMatchObject({ kind: 'unavailable', cause: { name: 'TimeoutError' } });
});
