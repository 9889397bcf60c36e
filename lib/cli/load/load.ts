import { LIMITS } from '../../../shared/domain/limits.ts';
import { type Api, connect } from '../api.ts';
import { CommandError } from '../command-error.ts';
import { interruption } from '../interruption.ts';
import { counted, type Outcome } from '../outcome.ts';
import { assertAdmin, withOwnClient } from '../own-client.ts';
import { showProgress, whileWaiting } from '../progress.ts';
import { importRows, sampleFinding } from '../sample-findings.ts';
import { drive } from './drive.ts';
import { countEvents, type EventOptions } from './event-count.ts';
import { Ledger } from './ledger.ts';
import { type Ground, planRequest, ROWS_AN_IMPORT, type Shares } from './mix.ts';
import { breachesOf, type Thresholds, tableOf } from './report.ts';
import { isGood, Statistics } from './statistics.ts';

interface LoadOptions extends Shares, Thresholds, EventOptions {
  events: boolean;
  duration: number;
  requests: number;
  connections: number;
  rate?: number;
  projects?: number;
}

const FIRST_FINDINGS = 25;

/** A list of so many fits in one answer, also on a stage without streaming. */
const FINDINGS_A_PROJECT = 2000;

export async function load(url: string | undefined, options: LoadOptions): Promise<Outcome> {
  const api = connect(url);
  const projects = projectsFor(options);
  await assertAdmin(api);
  const stopping = interruption();

  const { result, leftovers } = await withOwnClient(api, 'load test', async (clientId) => {
    const ground = await whileWaiting('Making the projects', prepare(api, clientId, projects, stopping));
    const count = options.events ? await countEvents(api, ground, options) : undefined;
    try {
      const { ledger, ...figures } = await measure(api, ground, options, stopping);
      const events = count && (await whileWaiting('Waiting for events', count.awaitAll(ledger.acknowledged, stopping)));
      const lost = await whileWaiting('Looking for every write', ledger.countLost(api, ground));
      return { ...figures, writes: { acknowledged: ledger.acknowledged, lost }, events };
    } finally {
      await count?.stop();
    }
  });

  const { seconds, routes, total, writes, events } = result;
  const breaches = breachesOf(total, writes.lost, options);
  if (events?.lost) breaches.push(`${counted(events.lost, 'event')} never came.`);
  if (stopping.aborted) breaches.push('The test was interrupted.');
  if (leftovers) breaches.push(leftovers);
  return {
    result: { passed: breaches.length === 0, ...result, breaches },
    lines: [
      ...tableOf({ ...routes, All: total }),
      '',
      `${counted(total.requests, 'request')} in ${seconds} s. Of ${counted(writes.acknowledged, 'acknowledged write')}, ${writes.lost} lost.`,
      ...(events
        ? [
            `${counted(events.heard, 'event')} heard, ${events.lost} lost. From commit to receiver: p95 ${events.p95 ?? '-'} ms.`,
          ]
        : []),
      ...breaches.map((breach) => `FAILED  ${breach}`),
    ],
    faulty: breaches.length > 0,
  };
}

function projectsFor({ requests, writes, imports, projects }: LoadOptions): number {
  if (writes + imports > 100) throw new CommandError('--writes and --imports must not add up to more than 100.');
  const findings = (requests * (writes / 2 + imports * ROWS_AN_IMPORT)) / 100;
  const count = projects ?? Math.min(Math.max(1, Math.ceil(findings / FINDINGS_A_PROJECT)), 1000);
  if (findings / count > LIMITS.findingsPerProject - FINDINGS_A_PROJECT) {
    throw new CommandError('The test could fill its projects. Ask for more --projects, or fewer --requests.');
  }
  return count;
}

async function prepare(api: Api, clientId: number, count: number, stopping: AbortSignal): Promise<Ground> {
  const rows = Array.from({ length: FIRST_FINDINGS }, (_, index) => sampleFinding(index));
  const projects: Ground['projects'] = [];
  for (let number = 1; number <= count; number += 1) {
    const body = { name: `Load test ${number}`, client_id: clientId, client_visible: false };
    const { uuid } = (await api.call('createProject', { body })).data;
    projects.push({ uuid, findings: await importRows(api, uuid, rows) });
    stopping.throwIfAborted();
  }
  return { clientId, projects };
}

async function measure(api: Api, ground: Ground, options: LoadOptions, interrupted: AbortSignal) {
  const [ledger, total, routes] = [new Ledger(options.requests), new Statistics(), new Map<string, Statistics>()];
  const stopping = new AbortController();
  const timer = setTimeout(() => stopping.abort(), options.duration * 1000);
  interrupted.addEventListener('abort', () => stopping.abort());
  const start = performance.now();
  let [planned, seconds] = [0, 0];

  await drive({
    ...options,
    origin: api.origin,
    key: api.key,
    stopping: stopping.signal,
    next: () => planRequest(planned++, ground, options),
    record(request, status, milliseconds) {
      const route = routes.get(request.route) ?? new Statistics();
      routes.set(request.route, route);
      for (const statistics of [route, total]) statistics.record(status, milliseconds);
      if (isGood(status)) ledger.acknowledge(request);
      seconds = (performance.now() - start) / 1000;
      showProgress(`${Math.floor(seconds)} of ${options.duration} s: ${total.requests} requests`);
    },
  }).finally(() => clearTimeout(timer));

  const summaries = [...routes].map(([route, statistics]) => [route, statistics.summary(seconds)] as const);
  return {
    ledger,
    seconds: Number(seconds.toFixed(1)),
    total: total.summary(seconds),
    routes: Object.fromEntries(summaries.sort(([a], [b]) => a.localeCompare(b))),
  };
}
