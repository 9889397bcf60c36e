import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { aPng } from '../../functions/render/pictures/sample-png.ts';
import { dataOf } from '../../support/builders.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { button, chooseFile, confirm, download, dropFile, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import { holdNext } from './connection-faults.ts';
import type { World } from './world.ts';

const CSV = 'title,impact,probability\nOpen redirect,low,low\n';

const scannerFile = (name: string) =>
  readFileSync(new URL(`../../functions/import/scanners/fixtures/${name}`, import.meta.url));

const sarif = (level: string, ...rules: string[]) =>
  JSON.stringify({
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Linter' } },
        results: rules.map((ruleId) => ({ ruleId, level, message: { text: ruleId } })),
      },
    ],
  });

async function dropAll(page: Page, names: string[], bytes: Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ({ filenames, content }) => {
      const transfer = new DataTransfer();
      for (const name of filenames) transfer.items.add(new File([new Uint8Array(content)], name));
      return transfer;
    },
    { filenames: names, content: [...bytes] },
  );
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
}

export function describeFiles({ assay, visitAs }: World) {
  const { admin, make } = assay;
  const folder = scratchFolder();

  describe('files', () => {
    test('three dropped screenshots are all attached, the eleventh shows, and a wide one enlarges', async () => {
      const path = `/findings/${(await make.finding(await make.project())).uuid}`;
      for (let count = 0; count < 8; count += 1) await dataOf(admin.upload(`${path}/evidence`, 'x', 'log.txt'), 201);
      const row = [0, ...Array(240).fill(0b11110000)];
      const wide = aPng(Array(300).fill(row).flat(), { width: 1920, height: 300, depth: 1 });

      const page = await visitAs(admin, `/#${path}`);
      await sees(page, 'log.txt');
      await dropAll(page, ['a.png', 'b.png', 'c.png'], wide);
      await field(page, 'Caption of c.png').fill('The last');
      await checkView(page, 'attach-several');
      await confirm(page, 'Attach');
      expect(await dataOf(admin.get(`${path}/evidence`))).toHaveLength(11);

      await press(page, 'Enlarge The last');
      await checkView(page, 'enlarged');
      await press(page, 'Actual size');
      await page.waitForFunction(() => document.querySelector('dialog img')?.clientWidth === 1920);
    });

    test('a PDF that is dropped on Reports becomes a report', async () => {
      const reports = `/projects/${(await make.project()).uuid}/reports`;
      const page = await visitAs(admin, `/#${reports}`);
      await sees(page, 'No reports yet');
      await dropFile(page, 'final.pdf', '%PDF-1.7\n%%EOF\n');
      await checkView(page, 'dropped-report');
      await confirm(page, 'Upload');
      expect(await dataOf(admin.get(reports))).toMatchObject([{ format: 'pdf', size: 15 }]);
    });

    test('an import shows its progress and its result on whatever page the user goes to', async () => {
      const page = await visitAs(admin, `/#/projects/${(await make.project()).uuid}/import`);
      await chooseFile(page, 'findings.csv', CSV);
      await sees(page, 'This is a dry run.');
      const importing = await holdNext(page, 'POST', '/import-csv');
      await press(page, 'Import 1 finding');
      await page.getByRole('navigation', { name: 'Project' }).getByRole('link', { name: 'Findings' }).click();
      await sees(page, 'Importing findings.csv');
      await importing.release();
      await page.getByRole('link', { name: 'Open redirect' }).waitFor();

      await follow(page, 'Retests');
      await sees(page, 'Import finished: 1 finding created.');
      await checkView(page, 'import-finished');
      await follow(page, 'Show');
      await sees(page, 'New findings');
      expect(await page.getByText('Import finished').count()).toBe(1);
    });

    test('an import goes on through a reload, with its progress bar', async () => {
      const page = await visitAs(admin, `/#/projects/${(await make.project()).uuid}/import`);
      const rows = Array.from({ length: 30 }, (_, index) => `Row ${index},low,low\n`);
      await chooseFile(page, 'findings.csv', CSV + rows.join(''));
      await sees(page, 'This is a dry run.');
      const commit = assay.aws.hold((call) => JSON.stringify(call.input).includes('project.imported'));
      await press(page, 'Import 31 findings');
      await commit.reached;
      await page.waitForRequest(/\/jobs\//);

      await page.reload();

      await sees(page, 'Importing findings.csv');
      await checkView(page, 'resumed-import');
      commit.release();
      await sees(page, 'CSV import completed. 31 findings imported');
    });

    test('evidence of 11 MB goes straight to the bucket', async () => {
      const [path, file] = [
        `/findings/${(await make.finding(await make.project())).uuid}`,
        join(folder, 'capture.pcap'),
      ];
      writeFileSync(file, Buffer.alloc(11_000_000, 1));
      const page = await visitAs(admin, `/#${path}`);
      await page.locator('input[type=file]').setInputFiles(file);
      await confirm(page, 'Attach');
      expect(await dataOf(admin.get(`${path}/evidence`))).toMatchObject([
        { filename: 'capture.pcap', size: 11_000_000 },
      ]);
    });

    test("a scanner's CSV is read as a scan, and files that are chosen together each have their turn", async () => {
      const page = await visitAs(admin, `/#/projects/${(await make.project()).uuid}/import`);
      const names = ['tenable-vm.csv', 'openvas.csv', 'qualys.csv'];
      await page
        .locator('input[type=file]')
        .setInputFiles(names.map((name) => ({ name, mimeType: '', buffer: scannerFile(name) })));
      await sees(page, '· nessus-csv');
      await press(page, 'Next file: openvas.csv');
      await sees(page, '· openvas');
      await press(page, 'Next file: qualys.csv');
      await sees(page, '· qualys');
      expect(await field(page, 'Read as').inputValue()).toBe('scan');
    });

    test('a TSV is imported as plain text when the user says so', async () => {
      const project = `/projects/${(await make.project()).uuid}`;
      const page = await visitAs(admin, `/#${project}/import`);
      await chooseFile(page, 'list.tsv', 'title\timpact\tprobability\tdescription\nLeak\tlow\tlow\t__init__.py\n');
      await page.getByLabel('The text is plain').check();
      await press(page, 'Import 1 finding');
      await follow(page, 'Leak');
      await sees(page, '__init__.py');
    });

    test('an export is a workbook unless another format is chosen, and it imports again', async () => {
      const project = await make.project({ name: 'Größe' });
      await make.finding(project, { title: '=Formula' });
      const page = await visitAs(admin, `/#/projects/${project.uuid}`);
      await press(page, 'Export');
      await checkView(page, 'export');
      const { name, bytes } = await download(page, 'Download');
      expect(name).toBe('Größe findings.xlsx');

      await page.goto(`/#/projects/${(await make.project()).uuid}/import`);
      await chooseFile(page, name, bytes);
      await press(page, 'Import 1 finding');
      await page.getByRole('link', { name: '=Formula', exact: true }).waitFor();
    });

    test("a later scan's bad news is told in plain words, and refreshing acts on it", async () => {
      const findings = `/projects/${(await make.project()).uuid}/findings`;
      const first = await dataOf(
        admin.upload(`${findings}/import-scan`, sarif('note', 'fixed', 'deleted', 'gone'), 'a'),
      );
      const uuidOf = (rule: string) => first.imported_findings.find(({ title }) => title.includes(rule)).uuid;
      await dataOf(admin.patch(`/findings/${uuidOf('fixed')}`, { remediation_stage: 'completed' }));
      await dataOf(admin.delete(`/findings/${uuidOf('deleted')}`));

      const page = await visitAs(admin, `/#${findings.replace('findings', 'import')}`);
      await chooseFile(page, 'later.sarif', sarif('error', 'fixed', 'deleted'));
      await sees(page, 'They stay marked as fixed');
      expect(await page.locator('h3').allTextContents()).toEqual([
        'Marked as fixed, but found again',
        'Rated higher than before',
        'Deleted earlier, but found again',
        'Found earlier, and not in this scan',
      ]);
      await checkView(page, 'bad-news');
      await page.getByLabel('Refresh earlier findings').check();
      await press(page, 'Import 1 finding');
      await sees(page, '1 updated, 1 worse than before, 1 back after a fix.');
      expect(await dataOf(admin.get(`/findings/${uuidOf('fixed')}`))).toMatchObject({
        impact: 'high',
        remediation_stage: null,
      });
    });

    test('a file that changed on disk after its dry run is named as the cause', async () => {
      const file = join(folder, 'changing.csv');
      writeFileSync(file, CSV);
      const page = await visitAs(admin, `/#/projects/${(await make.project()).uuid}/import`);
      await page.locator('input[type=file]').setInputFiles(file);
      await button(page, 'Import 1 finding').waitFor();
      writeFileSync(file, `${CSV}Another,low,low\n`);
      utimesSync(file, 1, 1);
      await press(page, 'Import 1 finding');
      await sees(page, 'changing.csv has been changed or moved since it was chosen.');
    });
  });
}
