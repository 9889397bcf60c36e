import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { bundlePortal } from '../../lib/portal-bundle.ts';

const directory = bundlePortal();
const read = (path: string) => readFileSync(join(directory, path), 'utf8');
const filesNamedBy = (page: string) => read(page).match(/(?<=(?:src|href)=")[^"]+/g) ?? [];
const importsOf = (file: string, pattern: RegExp) =>
  [...read(file).matchAll(pattern)].map(([, name]) => `/assets/${name}`);
const withImports = (file: string) => [file, ...importsOf(file, /(?:from|import)"\.\/([^"]+)"/g).flatMap(withImports)];

describe('the built portal', () => {
  test.each(['index.html', 'docs.html'])('%s names only hashed files of its own', (page) => {
    const files = filesNamedBy(page);
    expect(files).toEqual(Array(3).fill(expect.stringMatching(/^\/assets\/[a-z]+-\w{8}\.(svg|css|js)$/)));
    expect(files.filter((file) => !existsSync(join(directory, file)))).toEqual([]);
  });

  test('needs under 100 KB of gzipped script, whichever page is opened first', () => {
    const [main] = filesNamedBy('index.html').filter((file) => file.endsWith('.js'));
    const shell = withImports(main);
    const pages = shell.flatMap((file) => importsOf(file, /import\("\.\/([^"]+)"\)/g));
    const weightOf = (page: string) =>
      [...new Set([...shell, ...withImports(page)])].reduce((sum, file) => sum + gzipSync(read(file)).length, 0);

    expect(pages).toContainEqual(expect.stringContaining('overview-page'));
    expect(pages.map((page) => [page, weightOf(page)]).filter(([, bytes]) => bytes >= 100_000)).toEqual([]);
  });
});
