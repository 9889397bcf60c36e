import { type Api, connect } from '../api.ts';
import { interruption } from '../interruption.ts';
import { explain, type Outcome } from '../outcome.ts';
import { assertAdmin, withOwnClient } from '../own-client.ts';
import { whileWaiting } from '../progress.ts';
import { sampleFinding } from '../sample-findings.ts';
import { dataChecks } from './data-checks.ts';
import { gatewayChecks } from './gateway-checks.ts';

interface Verdict {
  name: string;
  passed: boolean;
  ms: number;
  error: string | null;
}

export async function smoke(url: string | undefined, { streaming }: { streaming: boolean }): Promise<Outcome> {
  const api = connect(url);
  await assertAdmin(api);
  const stopping = interruption();
  const { result: checks, leftovers } = await withOwnClient(api, 'smoke test', (clientId) =>
    runChecks(api, clientId, streaming, stopping),
  );

  const passed = checks.filter((check) => check.passed).length;
  const faulty = passed < checks.length || leftovers !== null;
  return {
    result: { passed: !faulty, checks, leftovers },
    lines: [
      ...checks.map(({ name, ms, error }) =>
        error === null ? `ok      ${name} (${ms} ms)` : `FAILED  ${name}: ${error}`,
      ),
      `${passed} of ${checks.length} checks passed. ${leftovers ?? 'The test data is erased.'}`,
    ],
    faulty,
  };
}

async function runChecks(api: Api, client_id: number, streaming: boolean, stopping: AbortSignal): Promise<Verdict[]> {
  const body = { name: 'Smoke test', client_id, client_visible: false };
  const { data: project } = await api.call('createProject', { body });
  const path = { project_uuid: project.uuid };
  const { data: finding } = await api.call('createFinding', { path, body: sampleFinding(0) });
  const bench = { api, projectUuid: project.uuid, findingUuid: finding.uuid, streaming };

  const verdicts: Verdict[] = [];
  for (const [name, check] of Object.entries({ ...gatewayChecks, ...dataChecks })) {
    stopping.throwIfAborted();
    const start = Date.now();
    const error = await whileWaiting(name, check(bench)).then(
      () => null,
      (failure: Error) => explain(failure) ?? failure.message,
    );
    verdicts.push({ name, passed: error === null, ms: Date.now() - start, error });
  }
  return verdicts;
}
