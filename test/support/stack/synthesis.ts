import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { PACKAGE_ROOT } from '../../../lib/bundle.ts';
import { cachePath, dropUnused, fillCache, isCached } from '../../../lib/cache.ts';
import { inTurn } from '../broker.ts';

const KEEP_UNUSED_MS = 60 * 60_000;

export interface Synthesis {
  /** What `cdk synth` leaves in cdk.out. */
  directory: string;
  stackName: string;
  template;
}

/** Runs a CDK app as the `cdk` command does. The result is shared between test files until a source changes. */
export async function synthesise(app: string, sources: string[], context = {}): Promise<Synthesis> {
  const directory = cachePath('synthesis', hashOf([app, 'node_modules/aws-cdk-lib/package.json', ...sources], context));
  if (!isCached(directory)) {
    await inTurn(directory, async () => {
      if (!isCached(directory)) await fillCache(directory, (draft) => runApp(app, draft, context));
    });
    dropUnused(dirname(directory), KEEP_UNUSED_MS);
  }
  const file = readdirSync(directory).find((name) => name.endsWith('.template.json'));
  const template = JSON.parse(readFileSync(join(directory, file), 'utf8'));
  return { directory, stackName: file.replace('.template.json', ''), template };
}

/** The app that firms deploy. It fails on any finding of cdk-nag or of CDK's template validation. */
export function synthesiseStage(context: object = { mailSender: 'assay@example.com' }): Promise<Synthesis> {
  return synthesise(
    'bin/app.ts',
    ['package.json', 'package-lock.json', 'lib', 'functions', 'shared', 'portal'],
    context,
  );
}

export async function runApp(app: string, outdir: string, context: object): Promise<void> {
  const env = { ...process.env, CDK_OUTDIR: outdir, CDK_CONTEXT_JSON: JSON.stringify(context) };
  await promisify(execFile)(process.execPath, ['--import', 'tsx', app], { cwd: PACKAGE_ROOT, env });
}

function hashOf(sources: string[], context: object): string {
  const hash = createHash('sha256').update(JSON.stringify(context));
  for (const file of sources.flatMap((source) => filesIn(join(PACKAGE_ROOT, source)))) {
    hash.update(`${relative(PACKAGE_ROOT, file)}\0`).update(readFileSync(file));
  }
  return hash.digest('hex').slice(0, 24);
}

function filesIn(path: string): string[] {
  if (statSync(path).isFile()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}
