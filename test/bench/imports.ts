import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { bundleFunction } from '../../lib/bundle.ts';
import { storageEnvironment } from '../../lib/local/environment.ts';
import { putObject } from '../../shared/files/bucket.ts';
import { gzipped, LARGE_SCANS } from './large-scans/files.ts';
import type { Product } from './product.ts';
import { findingsFile } from './sample-findings.ts';

const RUNNER = `
const { handler } = await import(process.argv[1]);
const start = performance.now();
const outcome = await handler(JSON.parse(process.argv[2]));
const seconds = ((performance.now() - start) / 1000).toFixed(1);
const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
const cpu = ((userCPUTime + systemCPUTime) / 1e6).toFixed(1);
const failure = 'result' in outcome ? '' : JSON.stringify(outcome.failure?.errors ?? outcome);
console.log(seconds + ' s, ' + cpu + ' s of CPU, peak ' + Math.round(maxRSS / 1024) + ' MB ' + failure);`;

/** Time and peak memory of the import function's bundle, alone in a new process as on Lambda, from S3 to the table. */
export async function benchImports(product: Product): Promise<void> {
  const env = { ...storageEnvironment(product.storage), POWERTOOLS_LOG_LEVEL: 'ERROR' };

  async function run(name: string, kind: string, file: Buffer) {
    const { id, uuid } = await product.projectOf(0);
    const fileObject = `scratch/bench/${id}`;
    await putObject(fileObject, file);
    const job = {
      kind,
      project: { id, uuid },
      author: { id: 1, name: 'Admin', email: 'admin@example.com' },
      actor: { user_id: 1, key_id: 1 },
      minSeverity: 'informational',
      fileObject,
      resultObject: `${fileObject}-result`,
    };
    // Asked for each time, since the cache drops a bundle that nobody asks for during so long a run.
    const entry = join((await bundleFunction('import')).directory, 'index.mjs');
    const flags = ['--input-type=module', '--eval', RUNNER, entry, JSON.stringify(job)];
    const { stdout } = await promisify(execFile)(process.execPath, flags, { env });
    const { data } = await product.send('GET', `/projects/${uuid}`);
    const made = data.findings_count;
    console.log(`${name} (${(file.length / 1e6).toFixed(1)} MB sent, ${made} findings): ${stdout.trim()}`);
  }

  const runScan = async (name: string, megabytes: number) =>
    run(`${name}, ${megabytes} MB`, 'scan', await gzipped(LARGE_SCANS[name], megabytes));

  const chosen = process.env.FORMATS?.split(',');
  for (const name of chosen ?? [...Object.keys(LARGE_SCANS), 'csv']) {
    if (name !== 'csv') await runScan(name, 199);
    else for (const rows of [1250, 2500, 5000]) await run(`CSV of ${rows} rows`, 'findings', findingsFile(rows));
  }
  if (!chosen) for (const megabytes of [50, 100, 201]) await runScan('nessus', megabytes);
}
