import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';

/** Every relative import under a folder, as the importing file and the imported one. */
function importsIn(folder: string) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => String(name).endsWith('.ts'));
  return files.flatMap((name) => {
    const file = join(folder, String(name));
    const paths = [...readFileSync(file, 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)];
    return paths.map(([, path]) => [file, join(dirname(file), path)]);
  });
}

const imports = [...importsIn('shared'), ...importsIn('functions')];
const folderOf = (file: string) => file.split('/').slice(0, 2).join('/');

test('no folder of shared code imports one that leads back to it', () => {
  const steps = imports.map((pair) => pair.map(folderOf)).filter(([from, to]) => from !== to);
  const reachedFrom = (start: string) => {
    const reached = new Set(steps.filter(([from]) => from === start).map(([, to]) => to));
    for (const folder of reached) for (const [from, to] of steps) if (from === folder) reached.add(to);
    return reached;
  };

  const folders = [...new Set(steps.flat())];
  expect(folders).toContain('shared/store');
  expect(folders.filter((folder) => reachedFrom(folder).has(folder))).toEqual([]);
});

test("nothing imports a function's code but that function", () => {
  expect(imports.filter(([from, to]) => to.startsWith('functions/') && folderOf(from) !== folderOf(to))).toEqual([]);
});

test('a stored kind can be declared only in the file that erasure and backup read', () => {
  const declarers = imports.filter(([file, to]) => {
    return to === 'shared/store/table/kind.ts' && /\bkind\(/.test(readFileSync(file, 'utf8'));
  });
  expect(declarers.map(([file]) => file)).toEqual(['shared/store/kinds.ts']);
});
