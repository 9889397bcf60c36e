import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { button, chooseFile, confirm, download, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

const CSV = [
  'title,description,impact,probability',
  'Zigbee key in the clear,Sent when a device joins.,high,low',
  'Zigbee replay,Frames are not counted.,medium,medium',
  'Zigbee jamming,Described,extreme,low',
].join('\n');

const PWNDOC = `
- cvssv3: CVSS:3.1/AV:P/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H
  details:
    - locale: en
      title: Badge reader accepts clones
      description: <p>A <strong>copied</strong> badge opens the door.</p>
`;

export function describeLibrary({ assay, visitAs }: World) {
  const { admin, make } = assay;

  describe('the template library', () => {
    test('a manager writes, edits and deletes a template', async () => {
      const manager = await make.user('manager');
      const page = await visitAs(manager.api, '/');
      await follow(page, 'Templates');
      await page.getByRole('table').waitFor();
      await checkView(page, 'templates');
      await follow(page, 'New template');
      await field(page, 'Title').fill('Debug port left open');
      await field(page, 'Description').fill('The **JTAG** port answers.');
      await field(page, 'CWE').fill('1191');
      await field(page, 'CVSS vector').fill('CVSS:3.1/AV:P/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H');
      await page.getByRole('group', { name: 'Project types' }).getByRole('checkbox').first().check();
      await field(page, 'Scanner rules').fill('nessus:990001\n990002');
      await press(page, 'Save template');
      await sees(page, 'Scanner rules: entry 2 must be a scanner, a colon and a rule id');
      await checkView(page, 'new-template');
      await field(page, 'Scanner rules').fill('nessus:990001\n\n nessus:990002');
      await press(page, 'Save template');
      await sees(page, 'Template saved.');
      await sees(page, 'CWE-1191');
      await sees(page, 'nessus:990002');
      await checkView(page, 'template');

      await follow(page, 'Edit');
      await field(page, 'Remediation').fill('Blow the fuse.');
      await press(page, 'Save template');
      await button(page, 'Delete template').waitFor();
      const [stored] = await dataOf(admin.get('/templates/vulnerabilities?search=Debug port'));
      expect(stored).toMatchObject({
        description: 'The **JTAG** port answers.',
        remediation: 'Blow the fuse.',
        cvss_score: 6.8,
        extra_fields: { cwe: ['CWE-1191'] },
        project_types: [{ id: 1 }],
        scanner_rules: ['nessus:990001', 'nessus:990002'],
      });

      await press(page, 'Delete template');
      await confirm(page, 'Delete');
      expect((await admin.get(`/templates/vulnerabilities/${stored.id}`)).status).toBe(404);
    });

    test('a tester imports a file after its dry run, then searches and exports, but cannot edit', async () => {
      const tester = await make.user('pentester');
      const page = await visitAs(tester.api, '/#/templates');
      await follow(page, 'Import');
      await checkView(page, 'import-templates');
      await chooseFile(page, 'radio.csv', CSV);
      await sees(page, 'Row 4: Invalid impact level');
      await checkView(page, 'templates-dry-run');
      expect(await dataOf(admin.get('/templates/vulnerabilities?search=Zigbee'))).toEqual([]);
      await press(page, 'Import 2 templates');
      await sees(page, 'Imported 2 templates, and left out 1 row.');

      await field(page, 'Search templates').fill('zigbee');
      await page.locator('.matches', { hasText: /^2 templates$/ }).waitFor();
      await press(page, 'Export');
      await field(page, 'Format').selectOption('csv');
      const rows = String((await download(page, 'Download')).bytes)
        .trim()
        .split('\n');
      expect(rows.slice(1)).toEqual([expect.stringContaining('Zigbee key'), expect.stringContaining('Zigbee replay')]);
      await follow(page, 'Zigbee replay');
      await sees(page, 'Frames are not counted.');
      expect(await page.locator('.page-header .button').count()).toBe(0);
    });

    test("PwnDoc's library is imported", async () => {
      const page = await visitAs(admin, '/#/templates/import');
      await chooseFile(page, 'vulnerabilities.yml', PWNDOC);
      await press(page, 'Import 1 template');
      await follow(page, 'Badge reader accepts clones');
      await page.locator('strong', { hasText: 'copied' }).waitFor();
    });

    test('the starter can be downloaded, uploaded as the house style and deleted', async () => {
      const page = await visitAs(admin, '/#/templates/reports');
      const starter = await download(page, 'Download the starter');
      await press(page, 'Upload a template');
      await chooseFile(page, 'house.docx', starter.bytes);
      await field(page, 'Name').fill('Green cover');
      await checkView(page, 'upload-report-template');
      await confirm(page, 'Upload');
      await button(page, 'Delete Green cover').waitFor();
      await checkView(page, 'report-templates');
      await press(page, 'Delete Green cover');
      await confirm(page, 'Delete');
      expect((await dataOf(admin.get('/templates/reports'))).map(({ name }) => name)).not.toContain('Green cover');
    });
  });
}
