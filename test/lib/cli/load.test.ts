import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { expect, test } from '@jest/globals';
import { drive } from '../../../lib/cli/load/drive.ts';
import { planRequest } from '../../../lib/cli/load/mix.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile, startTestInstance } from '../../support/instance.ts';
import { assayCommand, inFrontOf, listenWithTls, overHttp } from './command-process.ts';

const assay = await instanceForFile();
const run = overHttp(assay);
const get = (path: string) => dataOf(assay.admin.get(path));

const company = await assay.make.company();
await assay.make.finding(await assay.make.project({ client_id: company.id }));
const everything = () => Promise.all(['/clients', '/teams', '/projects?with_trashed=true', '/findings'].map(get));
const before = await everything();

test('seed makes as much as it is asked to, and --remove takes away only that', async () => {
  const { code, json } = await run('seed', '--projects', '6', '--findings', '50', '--json');
  expect([code, json]).toMatchObject([0, { teams: 1, clients: 2, projects: 6, findings: 50 }]);
  const findings = await get('/findings');
  expect(findings).toHaveLength(51);
  expect(new Set(findings.map(({ status }) => status)).size).toBe(3);

  const namesake = await assay.make.company({ company_name: `Ours (seed ${json.tag})` });
  expect(await run('seed', '--remove', json.tag, '--json')).toMatchObject({ code: 0, json: { clients: 2 } });
  await dataOf(assay.admin.delete(`/clients/${namesake.id}`));
  expect(await everything()).toEqual(before);
});

test('load reports each route, finds every write, and leaves the rest as it was', async () => {
  const { code, json } = await run('load', '--requests', '40', '--connections', '2', '--imports', '5', '--json');
  expect([code, json]).toMatchObject([0, { passed: true, total: { requests: 40, errors: 0 }, writes: { lost: 0 } }]);
  const routes = Object.entries(json.routes);
  expect(routes).toHaveLength(7);
  for (const [, { p50, p95, p99 }] of routes) expect([p50 > 0, p50 <= p95, p95 <= p99]).toEqual([true, true, true]);
  const writes = routes.filter(([route]) => !route.startsWith('GET')).map(([, { requests }]) => requests);
  expect(json.writes.acknowledged).toBe(writes.reduce((a, b) => a + b));
  expect(await everything()).toEqual(before);
});

test('load fails on writes that were acknowledged and dropped, on errors, and past a threshold', async () => {
  const dropped = new Set();
  const url = await inFrontOf(assay, ({ request, response, body }) => {
    const kind = `${request.method} ${request.headers['content-type']}`;
    if (body.includes('by request') && !dropped.has(kind)) {
      dropped.add(kind);
      response.end('{}');
    } else if (request.url.includes('/findings?per_page=25&')) response.writeHead(429).end('{}');
    else if (request.url.includes('/projects?per_page=25&')) response.destroy();
    else return false;
    return true;
  });
  const { code, stdout } = await run('load', url, '--requests', '30', '--connections', '2', '--max-p95', '0.01');
  expect(code).toBe(2);
  expect(stdout).toContain('30 requests in');
  expect(stdout).toContain('3 acknowledged writes cannot be found.');
  expect(stdout).toMatch(/GET \/findings .* 429: \d/);
  expect(stdout).toMatch(/GET \/projects .* no answer: \d/);
  expect(stdout).toMatch(/of the requests failed, above 0%.\nFAILED {2}p95 is/);
});

test('load counts the events of its writes, and fails if any never come', async () => {
  const flags = '--requests 8 --connections 2 --writes 75 --imports 25 --events --json'.split(' ');
  const streamed = await startTestInstance({ readsStream: true });
  const { json } = await overHttp(streamed)('load', ...flags).finally(streamed.stop);
  expect(json).toMatchObject({ passed: true, events: { heard: 8, lost: 0 } });

  // Nothing reads this instance's stream.
  const deaf = await run('load', ...flags, '--events-wait', '1');
  expect([deaf.code, deaf.json.breaches]).toEqual([2, ['8 events never came.']]);
  expect(await get('/webhooks')).toEqual([]);
});

test('load works over TLS, stops at its time, and keeps to its rate', async () => {
  const { url, certificate } = await listenWithTls((socket) => {
    pipeline(socket, connect(Number(new URL(assay.url).port), '127.0.0.1'), socket, () => {});
  });
  const { code, json } = await assayCommand(
    ['load', url, ...'--duration 1 --rate 4 --requests 200 --json'.split(' ')],
    {
      ASSAY_API_KEY: assay.admin.key,
      NODE_EXTRA_CA_CERTS: certificate,
    },
  );
  expect([code, json.total.errors]).toEqual([0, 0]);
  expect(json.total.requests).toBeLessThanOrEqual(20);
});

test('the key is never sent to a server whose certificate is not trusted', async () => {
  let received = '';
  const { url } = await listenWithTls((socket) => {
    socket.on('error', () => {});
    socket.on('data', (chunk) => {
      received += chunk;
      socket.end();
    });
  });

  const statuses = [];
  const ground = { clientId: 1, projects: [{ uuid: 'p', findings: ['f'] }] };
  await drive({
    origin: url,
    key: 'asy_secret',
    requests: 2,
    connections: 1,
    stopping: new AbortController().signal,
    next: () => planRequest(1, ground, { writes: 0, imports: 0 }),
    record: (_request, status) => statuses.push(status),
  });
  expect([received, statuses]).toEqual(['', [undefined, undefined]]);
});
