import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { bundleEntry, copyBundle } from '../../../lib/bundle.ts';
import { hostNodePath } from '../../../lib/native-packages.ts';
import { readDocx, readPdf } from './read-report.ts';
import { aSource } from './sample-report.ts';

const folder = mkdtempSync(join(tmpdir(), 'assay-report-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('the bundle makes both formats with no node_modules near it, and its native packages on NODE_PATH', async () => {
  copyBundle(await bundleEntry('functions/render/render-report.ts'), folder);
  const source = JSON.stringify(aSource([{ description: 'Привет' }]));
  const render = (format: string) => {
    const script = `import { renderReport } from './index.mjs'; process.stdout.write(await renderReport(${source}, { format: '${format}' }));`;
    return execFileSync(process.execPath, ['--input-type=module', '--eval', script], {
      cwd: folder,
      env: { NODE_PATH: hostNodePath() },
      maxBuffer: 1e7,
    });
  };

  expect((await readDocx(render('docx'))).texts()).toContain('Привет');
  expect((await readPdf(render('pdf'))).pages.at(-1).text).toContain('Привет');
});
