import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { buildSync } from 'esbuild';
import { ROUTE_TABLE } from '../shared/api-client/route-table.ts';
import { cacheFolder, KEEP_UNUSED_MS, PACKAGE_ROOT } from './bundle.ts';
import { dropUnused, fillCacheSync, isCached } from './cache.ts';

const PAGES = ['index.html', 'docs.html'];

/** How a page names a source file. The built page names the hashed asset in its place. */
const SOURCE_REFERENCE = /(?<=(?:src|href)=")\.\/[^"]+/g;

const sourceOf = (reference: string) => posix.join('portal', reference);

/**
 * Builds the portal, and gives a directory that holds `index.html`, `docs.html` and `assets/`, whose names carry a hash.
 * The directory is part of the cache: copy it to keep it.
 */
export function bundlePortal(): string {
  const folder = cacheFolder('portal/index.html', import.meta.url);
  if (!isCached(folder)) fillCacheSync(folder, buildInto);
  return folder;
}

function buildInto(directory: string): void {
  const pages = PAGES.map((name) => ({ name, html: readFileSync(join(PACKAGE_ROOT, 'portal', name), 'utf8') }));
  const sources = new Set(pages.flatMap(({ html }) => html.match(SOURCE_REFERENCE) ?? []).map(sourceOf));
  const assets = buildAssets([...sources], directory);

  for (const { name, html } of pages) {
    const built = html.replace(SOURCE_REFERENCE, (reference) => {
      const asset = assets.get(sourceOf(reference));
      if (!asset) throw new Error(`The portal's build made nothing of ${reference}, which ${name} names.`);
      return asset;
    });
    writeFileSync(join(directory, name), built);
  }
  dropUnused(dirname(directory), KEEP_UNUSED_MS);
}

/** Gives the URL path of each source's asset. */
function buildAssets(sources: string[], directory: string): Map<string, string> {
  const { metafile } = buildSync({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: sources.map((source) => `./${source}`),
    outdir: join(directory, 'assets'),
    entryNames: '[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    // Stated here, since esbuild reads no tsconfig.json once Assay is itself in node_modules.
    jsx: 'automatic',
    jsxImportSource: 'preact',
    loader: { '.svg': 'copy', '.woff2': 'file' },
    define: { ROUTE_TABLE: JSON.stringify(ROUTE_TABLE) },
    minify: true,
    metafile: true,
    logLevel: 'silent',
  });

  const assets = new Map<string, string>();
  for (const [output, { entryPoint, inputs }] of Object.entries(metafile.outputs)) {
    const source = entryPoint ?? Object.keys(inputs)[0];
    const path = relative(directory, resolve(PACKAGE_ROOT, output)).replaceAll(sep, '/');
    if (source) assets.set(source, `/${path}`);
  }
  return assets;
}
