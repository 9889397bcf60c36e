import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import * as z from 'zod';
import { cachePath, fillCacheSync, isCached } from './cache.ts';

/** They hold machine code, so no bundle has them. A function that needs them finds them by `NODE_PATH`. */
const NATIVE_PACKAGES = ['@myriaddreamin/typst-ts-node-compiler', 'sharp'];

export const needsNativePackages = (functionName: string): boolean => functionName === 'render';

const INSTALL_FOR_LAMBDA =
  'npm install --os=linux --cpu=arm64 --libc=glibc --include=optional --ignore-scripts --no-bin-links --no-package-lock';

/** npm skips an optional package that it cannot fetch, and says nothing. */
const LAMBDA_BUILDS = [
  '@myriaddreamin/typst-ts-node-compiler-linux-arm64-gnu',
  '@img/sharp-linux-arm64',
  '@img/sharp-libvips-linux-arm64',
];

const Manifest = z.object({ version: z.string(), dependencies: z.record(z.string(), z.string()).default({}) });

const moduleFolders = (from: string) => createRequire(from).resolve.paths('any-package') ?? [];

/** Leads to the builds for this machine, which npm has installed beside Assay. */
export const hostNodePath = (): string => moduleFolders(import.meta.url).join(delimiter);

/** A package and all that it depends on, each at the version that is installed here. */
function installedVersions(name: string, from: string): [string, string][] {
  const manifest = moduleFolders(from)
    .map((folder) => join(folder, name, 'package.json'))
    .find((path) => existsSync(path));
  if (!manifest) throw new Error(`The package ${name} is not installed: run npm install.`);
  const { version, dependencies } = Manifest.parse(JSON.parse(readFileSync(manifest, 'utf8')));
  return [[name, version], ...Object.keys(dependencies).flatMap((each) => installedVersions(each, manifest))];
}

function install(folder: string, manifest: string): void {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), manifest);
  console.error("Fetching Typst and sharp for Lambda's processor (30 MB, once)...");
  execSync(`${INSTALL_FOR_LAMBDA} --no-audit --no-fund --loglevel=error`, { cwd: folder, stdio: 'pipe' });

  const missing = LAMBDA_BUILDS.find((name) => !existsSync(join(folder, 'node_modules', name)));
  if (missing) throw new Error(`The package ${missing} could not be fetched: check that npm reaches its registry.`);
}

/** The folder of a Lambda layer with their builds for Linux on arm64, whichever machine this is. */
export function nativeLayerSync(): string {
  const dependencies = Object.fromEntries(NATIVE_PACKAGES.flatMap((name) => installedVersions(name, import.meta.url)));
  const manifest = JSON.stringify({ private: true, dependencies });
  const folder = cachePath('layers', createHash('sha256').update(manifest).digest('hex').slice(0, 24));
  if (!isCached(folder)) fillCacheSync(folder, (draft) => install(join(draft, 'nodejs'), manifest));
  return folder;
}
