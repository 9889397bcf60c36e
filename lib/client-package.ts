import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { ROUTE_TABLE } from '../shared/api-client/route-table.ts';
import { PACKAGE_ROOT } from './bundle.ts';

// Builds `assay/client` into dist/. The rest of the package runs from its source, which a user's compiler and a browser
// cannot load. npm runs this as `prepare`: before packing, and on installing from git.

const ENTRY = join(PACKAGE_ROOT, 'shared/api-client/index.ts');
const DIST = join(PACKAGE_ROOT, 'dist');
const TSC = join(PACKAGE_ROOT, 'node_modules/typescript/bin/tsc');

const plainRouteTable: Plugin = {
  name: 'plain-route-table',
  setup(bundler) {
    const contents = `export const ROUTE_TABLE = ${JSON.stringify(ROUTE_TABLE)};`;
    bundler.onLoad({ filter: /route-table\.ts$/ }, () => ({ contents }));
  },
};

if (existsSync(TSC)) {
  rmSync(DIST, { recursive: true, force: true });
  await build({
    entryPoints: [ENTRY],
    outfile: join(DIST, 'client.js'),
    bundle: true,
    packages: 'external',
    format: 'esm',
    platform: 'neutral',
    target: 'es2023',
    plugins: [plainRouteTable],
    logLevel: 'error',
  });
  execFileSync(process.execPath, [TSC, '-p', join(PACKAGE_ROOT, 'shared/api-client')], { stdio: 'inherit' });
} else {
  console.error('assay/client was not built, since that needs the dev dependencies.');
}
