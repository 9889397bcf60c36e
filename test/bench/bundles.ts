import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { bundleEntry, bundleFunction } from '../../lib/bundle.ts';
import { compare, median } from './measure.ts';

const LOADER = `
globalThis.awslambda = { streamifyResponse: (handler) => handler };
const start = performance.now();
await import(process.argv[1]);
console.log(performance.now() - start);`;

function loadTime({ directory }): number {
  const flags = ['--input-type=module', '--eval', LOADER, join(directory, 'index.mjs')];
  return Number(execFileSync(process.execPath, flags, { env: { ASSAY_STREAMING: 'true' }, encoding: 'utf8' }));
}

/** The median time to import each bundle in a new process. They take turns. */
export function loadTimes(bundles): number[] {
  const rounds = Array.from({ length: 31 }, () => bundles.map(loadTime));
  return bundles.map((_, index) => median(rounds.map((times) => times[index])));
}

export async function benchBundles(): Promise<void> {
  const bundles = [
    await bundleEntry('test/bench/baseline/index.ts'),
    await bundleEntry('test/bench/baseline-with-zod/index.ts'),
    await bundleFunction('authorizer'),
    await bundleFunction('findings'),
  ];
  const [base, withZod, authorizer, findings] = loadTimes(bundles);
  compare('Load the baseline with zod, against the baseline', 'ms', withZod, base);
  compare('Load the authorizer, against the baseline', 'ms', authorizer, base);
  compare('Load findings, against the baseline', 'ms', findings, base);
}
