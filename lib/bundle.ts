import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build, buildSync, type Metafile } from 'esbuild';
import { cachePath, dropUnused, fillCache, fillCacheSync, isCached } from './cache.ts';
import type { FunctionName } from './functions.ts';

export interface Bundle {
  /** Holds `index.mjs` and what it loads on demand. It is part of the cache: copy it to keep it. */
  directory: string;
  /** Read on demand, since it runs to megabytes. Its outputs are named relative to `directory`. */
  metafile(): Metafile;
}

export const PACKAGE_ROOT = fileURLToPath(new URL('..', import.meta.url));

export const KEEP_UNUSED_MS = 15 * 60_000;

/** CommonJS dependencies expect these. */
const COMMONJS_SHIM = [
  "import { createRequire as __createRequire } from 'node:module';",
  'const require = __createRequire(import.meta.url);',
].join(' ');

/** The one way a Lambda function is built, for the stack and the local instance alike. */
export function bundleFunction(name: FunctionName): Promise<Bundle> {
  return bundleEntry(`functions/${name}/index.ts`);
}

/** For CDK constructs, which cannot wait. */
export function bundleFunctionSync(name: FunctionName): Bundle {
  const entry = `functions/${name}/index.ts`;
  const folder = cacheFolder(entry);
  if (!isCached(folder)) {
    fillCacheSync(folder, (draft) => finish(entry, draft, buildSync(buildOptions(entry, draft)).metafile));
  }
  return bundleIn(folder);
}

/** `entry` is relative to the package. It may import from its own folder, `shared/` and packages. */
export async function bundleEntry(entry: string): Promise<Bundle> {
  const folder = cacheFolder(entry);
  if (!isCached(folder)) {
    await fillCache(folder, async (draft) => finish(entry, draft, (await build(buildOptions(entry, draft))).metafile));
  }
  return bundleIn(folder);
}

/** Makes a copy that outlives the cache. */
export function copyBundle(bundle: Pick<Bundle, 'directory'>, destination: string): string {
  rmSync(destination, { recursive: true, force: true });
  cpSync(bundle.directory, destination, { recursive: true });
  return destination;
}

function buildOptions(entry: string, draft: string) {
  return {
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: { index: `./${entry}` },
    outdir: join(draft, 'code'),
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    // Lambda runs Node 24, and the local instance whatever the user has.
    target: 'node20.19',
    // ES module builds can be tree-shaken, and so load sooner.
    mainFields: ['module', 'main'],
    banner: { js: COMMONJS_SHIM },
    minify: true,
    sourcemap: true,
    sourcesContent: false,
    metafile: true,
    logLevel: 'silent',
  } satisfies BuildOptions;
}

function finish(entry: string, draft: string, metafile: Metafile): void {
  copyAssets(entry, join(draft, 'code'), metafile);
  // All outputs lie in one folder, whose draft name is about to go.
  const draftPrefix = dirname(Object.keys(metafile.outputs)[0] ?? '');
  writeFileSync(join(draft, 'metafile.json'), JSON.stringify(metafile).replaceAll(`${draftPrefix}/`, ''));
  dropUnused(dirname(draft), KEEP_UNUSED_MS);
}

/** Files that code reads by their path beside it: a function's fonts and Typst programs, and a table that the font library needs. */
function copyAssets(entry: string, code: string, { inputs }: Metafile): void {
  for (const name of ['fonts', 'typst']) {
    const folder = join(PACKAGE_ROOT, dirname(entry), name);
    if (existsSync(folder)) cpSync(folder, join(code, name), { recursive: true });
  }

  const tableReader = Object.keys(inputs).find((input) => input.endsWith('/unicode-properties/index.js'));
  if (tableReader) cpSync(join(PACKAGE_ROOT, dirname(tableReader), 'data.trie'), join(code, 'data.trie'));
}

function bundleIn(folder: string): Bundle {
  return {
    directory: join(folder, 'code'),
    metafile: () => JSON.parse(readFileSync(join(folder, 'metafile.json'), 'utf8')),
  };
}

/** Named by a hash of all that a build may read, the module that builds it included. */
export function cacheFolder(entry: string, builderUrl = import.meta.url): string {
  const own = filesIn(dirname(join(PACKAGE_ROOT, entry)));
  const shared = filesIn(join(PACKAGE_ROOT, 'shared'));
  const toolchain = [fileURLToPath(builderUrl), join(PACKAGE_ROOT, 'package.json'), installedPackagesFile()];
  const hash = createHash('sha256');
  for (const file of [...own, ...shared, ...toolchain]) {
    hash.update(`${file}\0`).update(readFileSync(file)).update('\0');
  }
  return cachePath('bundles', entry.replace(/\W+/g, '-'), hash.digest('hex').slice(0, 24));
}

function filesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile()).sort();
}

/** npm's record of what is installed. Unlike the lock file, it is also there when Assay is itself a dependency. */
function installedPackagesFile(): string {
  const esbuildManifest = createRequire(import.meta.url).resolve('esbuild/package.json');
  const record = join(dirname(esbuildManifest), '..', '.package-lock.json');
  return existsSync(record) ? record : esbuildManifest;
}
