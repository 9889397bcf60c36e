import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { PACKAGE_ROOT } from '../../lib/bundle.ts';

// Installs the package as a firm would, and uses it. With `--git` it comes from the last commit, else from `npm pack`.
// It needs the npm registry or npm's cache, so it is not part of `npm test`.

const OWN_APP = `
import { App, Stack } from 'aws-cdk-lib';
import { type AssayProps, AssayStack } from 'assay';

const { assay } = new AssayStack(new App(), { stage: 'own', mailSender: 'off' });
if (!(assay.table.stack instanceof Stack)) throw new Error('Two copies of CDK.');

// @ts-expect-error The props have types.
export const wrong: AssayProps = { streaming: 'no' };
`;

const TYPED_CALLS = `
import { createClient, verifyWebhook } from 'assay/client';

const assay = createClient({ url: 'https://assay.example.com' });
const path = { project_uuid: '' };

export async function neverRun(): Promise<number | null> {
  // @ts-expect-error There is no such route.
  await assay.call('listEverything');
  // @ts-expect-error The path is missing.
  await assay.call('getProject');
  // @ts-expect-error The title is missing.
  await assay.call('createFinding', { path, body: { impact: 'low', probability: 'low' } });
  // @ts-expect-error There is no such level.
  await assay.call('createFinding', { path, body: { title: '', impact: 'extreme', probability: 'low' } });
  // @ts-expect-error The file is missing.
  await assay.call('importScan', { path });
  const { data } = await assay.call('createFinding', { path, body: { title: '', impact: 'low', probability: 'low' } });
  // @ts-expect-error A finding has no such field.
  data.colour;
  // @ts-expect-error There is no such event.
  verifyWebhook('', '', {}).type === 'finding.exploded';
  return data.cvss_score;
}
`;

const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'];

const folder = mkdtempSync(join(tmpdir(), 'assay-package-'));
const project = join(folder, 'firm');
const env = { ...process.env, AWS_EC2_METADATA_DISABLED: 'true', CDK_DISABLE_CLI_TELEMETRY: 'true' };

function run(command: string, args: string[], cwd = project): string {
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

async function step(name: string, action: () => unknown): Promise<void> {
  const start = performance.now();
  await action();
  console.log(`${name}: ${Math.round((performance.now() - start) / 1000)} s`);
}

function install(): void {
  const pack = () => join(folder, run('npm', ['pack', '--silent', '--pack-destination', folder], PACKAGE_ROOT).trim());
  const source = process.argv.includes('--git') ? `git+${pathToFileURL(PACKAGE_ROOT)}` : pack();
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"private": true}');
  run('npm', [...INSTALL, source]);
}

async function serve(): Promise<void> {
  // What `npx assay` runs, but with no process in between to keep the signal from it.
  const command = join(project, 'node_modules/.bin/assay');
  const server = spawn(command, ['serve', '--port', '0', '--memory', '--json'], {
    cwd: project,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exit = once(server, 'exit');
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const { base_url: url, admin_key: key } = JSON.parse(line);
    Object.assign(env, { ASSAY_URL: url, ASSAY_API_KEY: key });
    assert.match(await (await fetch(url)).text(), /<script/);
    await step('use the client', useClient);
    await step('use the commands', useCommands);
    await step('use a generated client', useGeneratedClient);
  } finally {
    server.kill();
    await exit;
  }
}

/** Compiled with every check on, as a script for Node and for a browser, and then run. */
function useClient(): void {
  copyFileSync(join(project, 'node_modules/assay/examples/client.ts'), join(project, 'example.mts'));
  writeFileSync(join(project, 'typed.cts'), TYPED_CALLS);
  const typeRoots = [join(PACKAGE_ROOT, 'node_modules/@types')];
  compile(['example.mts', 'typed.cts'], { lib: ['es2023'], types: ['node'], typeRoots });
  compile(['typed.cts'], { lib: ['es2023', 'dom', 'esnext.disposable'], types: [] });
  run('node', ['typed.cjs']);
  assert.match(run('node', ['example.mjs']), /Critical +SQL injection/);

  const { metafile } = buildSync({
    absWorkingDir: project,
    entryPoints: ['assay/client'],
    bundle: true,
    write: false,
    metafile: true,
    platform: 'browser',
  });
  assert.deepEqual(
    Object.keys(metafile.inputs).filter((path) => /node_modules\/(aws-cdk|@aws-sdk|zod)/.test(path)),
    [],
  );
}

/** The examples of docs/cli.md, on the project that the client's example made. */
function useCommands(): void {
  function assay(exitCode: number, command: string): string {
    const { status, stdout, stderr } = spawnSync('sh', ['-c', `node_modules/.bin/assay ${command}`], {
      cwd: project,
      env,
      encoding: 'utf8',
    });
    assert.equal(status, exitCode, `assay ${command}: ${stderr}`);
    return stdout;
  }
  const read = (file: string) => readFileSync(join(project, file), 'utf8');

  assert.match(assay(0, 'findings --project "Shop test" --open --sort -risk'), /SQL injection\n.*Open redirect/);
  assert.equal(JSON.parse(assay(0, 'findings --host shop.example.com --json')).total, 0);
  assay(0, 'export --project "Shop test" --open --output open.sarif');
  assert.equal(JSON.parse(read('open.sarif')).runs[0].results.length, 2);
  assert.match(assay(2, 'report --project "Shop test" --check-only'), /SQL injection, description/);
  assay(2, 'report --project "Shop test" --report-version 1.0 --output report.pdf');
  assert.match(read('report.pdf'), /^%PDF/);
  assay(0, 'export --templates');
  assert.match(read('templates.csv'), /title/);
  assert.match(assay(0, 'import open.sarif --project "Shop test"'), /2 findings created/);
  assert.match(assay(2, 'findings --project "Shop test" --open --fail-on high'), /Failed: 2 open findings/);
}

/** The last example of docs/client.md. It has a folder of its own, so that the project holds only what a firm's would. */
function useGeneratedClient(): void {
  const home = join(folder, 'generator');
  mkdirSync(home);
  writeFileSync(join(home, 'package.json'), '{"private": true, "type": "module"}');
  run('npm', [...INSTALL, '@hey-api/openapi-ts', 'typescript@5'], home);
  const description = `${env.ASSAY_URL}/api/v1/openapi.json`;
  run('npx', ['--no', '--', 'openapi-ts', '--input', description, '--output', 'generated'], home);

  const examples = readFileSync(join(project, 'node_modules/assay/docs/client.md'), 'utf8').matchAll(
    /```ts\n(.*?)```/gs,
  );
  writeFileSync(join(home, 'example.ts'), [...examples].at(-1)?.[1] ?? '');
  assert.match(run(join(project, 'node_modules/.bin/tsx'), ['example.ts'], home), /Critical SQL injection/);
}

function compile(files: string[], options: object): void {
  const compilerOptions = { module: 'nodenext', target: 'es2023', strict: true, ...options };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  execFileSync(join(PACKAGE_ROOT, 'node_modules/.bin/tsc'), { cwd: project, stdio: 'inherit' });
}

function synthesise(): void {
  const app = 'node --import tsx node_modules/assay/bin/app.ts';
  writeFileSync(join(project, 'cdk.json'), JSON.stringify({ app, notices: false, context: { mailSender: 'off' } }));
  run('npx', ['--no', '--', 'cdk', 'synth', '--quiet', '--no-lookups']);
  assert.ok(existsSync(join(project, 'cdk.out/Assay-prod.template.json')));
}

/** Compiled to CommonJS, compiled to a module, and run on tsx. */
function buildOwnApp(): void {
  const files = ['own.ts', 'own.mts'];
  for (const file of files) writeFileSync(join(project, file), OWN_APP);
  compile(files, { skipLibCheck: true, types: [] });
  run('node', ['own.js']);
  run('node', ['own.mjs']);
  run('npx', ['--no', '--', 'tsx', 'own.ts']);
}

try {
  await step('install', install);
  await step('serve', serve);
  await step('synthesise', synthesise);
  await step("build a firm's own app", buildOwnApp);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
