import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { benchBundles } from './bundles.ts';
import { benchEarlier } from './earlier.ts';
import { benchEvents } from './events.ts';
import { benchImports } from './imports.ts';
import { startProduct } from './product.ts';
import { benchBulk, benchRequests } from './requests.ts';
import { benchScale } from './scale.ts';

const onInstance = (bench, flags?: string[]) => async () => {
  const product = await startProduct(undefined, flags);
  try {
    await bench(product);
  } finally {
    await product.stop();
  }
};

const reports = fileURLToPath(new URL('reports.ts', import.meta.url));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commit: { type: 'string', default: '0c0ea3e' }, only: { type: 'string', default: '.' } },
});

const PARTS = {
  earlier: () => benchEarlier(values.commit, new RegExp(values.only, 'i')),
  requests: onInstance(benchRequests),
  bulk: onInstance(benchBulk),
  bundles: benchBundles,
  events: onInstance(benchEvents, ['--allow-loopback']),
  imports: onInstance(benchImports),
  reports: () => execFileSync(process.execPath, [...process.execArgv, reports], { stdio: 'inherit' }),
  scale: onInstance(benchScale),
};

const chosen = positionals.length > 0 ? positionals : ['earlier'];
if (chosen.some((name) => !(name in PARTS))) throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}.`);

console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0].model}`);
for (const name of chosen) await PARTS[name]();
