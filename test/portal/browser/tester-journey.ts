import { describe, expect, test } from '@jest/globals';
import { WRITE_UPS } from '../../../lib/demo/write-ups.ts';
import { dataOf } from '../../support/builders.ts';
import { button, chooseFile, confirm, dropFile, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

const ROWS = Array.from({ length: 120 }, (_, index) => `Weak cipher on host ${index + 1},Described,low,low`);
const CSV = ['title,description,impact,probability', 'Bad level,Described,extreme,low', ...ROWS].join('\n');

const SARIF = JSON.stringify({
  version: '2.1.0',
  runs: [
    {
      tool: { driver: { name: 'Linter' } },
      results: [{ ruleId: 'hard-coded-secret', level: 'error', message: { text: 'A secret is in the source.' } }],
    },
  ],
});

export function describeTesterJourney({ assay, visitAs }: World) {
  describe('a tester', () => {
    test('imports a CSV and a scan after their dry runs, and triages the drafts across pages', async () => {
      const { project, pentester, client } = await assay.make.engagement({ name: 'Warehouse network test' });
      const totalFor = async ({ api }) => (await api.get(`/projects/${project.uuid}/findings?per_page=1`)).body.total;
      const page = await visitAs(pentester.api, `/#/projects/${project.uuid}`);
      await follow(page, 'Import a file');
      await checkView(page, 'import');

      await page.getByRole('navigation', { name: 'Project' }).getByText('Findings').click();
      await sees(page, 'No findings yet');
      await dropFile(page, 'ciphers.csv', CSV);
      await sees(page, 'Row 2: Invalid impact level: extreme.');
      await checkView(page, 'dry-run');
      expect(await totalFor(pentester)).toBe(0);
      await press(page, 'Import 120 findings');
      await sees(page, 'Import finished: 120 findings created, 1 left out for errors.');

      await press(page, 'Choose another file');
      await chooseFile(page, 'notes.xml', '<notes/>');
      await page.getByRole('alert').getByText('nessus').waitFor();
      await press(page, 'Choose another file');
      await chooseFile(page, 'linter.sarif', SARIF);
      await press(page, 'Import 1 finding');
      await follow(page, 'Go to the findings');

      await press(page, 'Low 120');
      await sees(page, '120 results');
      await press(page, 'Next');
      await field(page, 'Select finding 51').check();
      await press(page, 'Select all 120');
      await sees(page, '120 findings selected');
      await checkView(page, 'selection');
      await press(page, 'Triage');
      await page.getByRole('dialog').getByLabel('Status').selectOption('Done');
      await page.getByRole('dialog').getByLabel('Risk').selectOption('Medium');
      await checkView(page, 'triage');
      await confirm(page, 'Apply');
      await press(page, 'Medium 120');
      expect([await totalFor(pentester), await totalFor(client)]).toEqual([121, 120]);

      await field(page, 'Select finding 1').waitFor();
      await field(page, 'Select this page').check();
      await press(page, 'Delete');
      await confirm(page, 'Delete');
      await sees(page, '70 results');
      expect(await totalFor(client)).toBe(70);
    });

    test('writes a finding from a template, attaches evidence, answers a retest and has a report published', async () => {
      const { project, pentester, manager, client } = await assay.make.engagement({ name: 'Booking site test' });
      const page = await visitAs(pentester.api, `/#/projects/${project.uuid}`);
      await follow(page, 'New finding');
      await field(page, 'Proof of concept').fill('Typed before the template was chosen.');
      await press(page, 'Use a template');
      await sees(page, WRITE_UPS.rateLimit.title);
      await page.getByRole('searchbox').fill('TLS 1.0');
      await page.getByRole('button', { name: WRITE_UPS.rateLimit.title }).waitFor({ state: 'detached' });
      await checkView(page, 'template-picker');
      await page.getByRole('button', { name: WRITE_UPS.oldTls.title }).click();

      await field(page, 'Status').selectOption('Done');
      await press(page, 'Add a host');
      await field(page, 'Host 1: URL, host or path').fill('booking.example.com');
      await field(page, 'Host 1: Port').fill('70000');
      await press(page, 'Save finding');
      await sees(page, 'The port of host 1 must be a whole number from 0 to 65535');
      await checkView(page, 'new-finding');
      await field(page, 'Host 1: Port').fill('443');
      await press(page, 'Save finding');
      await sees(page, 'Finding 1 created.');

      const [finding] = await dataOf(pentester.api.get(`/projects/${project.uuid}/findings?include=details`));
      expect(finding).toMatchObject({
        ...WRITE_UPS.oldTls,
        poc: 'Typed before the template was chosen.',
        cvss_score: 3.7,
        vulnerability: { title: WRITE_UPS.oldTls.title },
        affected_hosts: [{ endpoint: 'booking.example.com', port: 443 }],
      });
      const path = `/findings/${finding.uuid}`;

      // Large enough to go by way of the 303.
      await chooseFile(page, 'handshake.pcap', Buffer.alloc(4_500_000, 1));
      await field(page, 'Caption').fill('The handshake');
      await checkView(page, 'attach-evidence');
      await confirm(page, 'Attach');
      expect(await dataOf(client.api.get(`${path}/evidence`))).toMatchObject([
        { size: 4_500_000, caption: 'The handshake' },
      ]);

      await field(page, 'Add a comment').fill('Between us.');
      await press(page, 'Post internally');
      await page.locator('.comments').getByText('Internal').waitFor();
      await checkView(page, 'staff-finding');
      expect(await dataOf(client.api.get(`${path}/comments`))).toEqual([]);

      await dataOf(client.api.post(`${path}/retests`, { note: 'Only TLS 1.3 is left.' }), 201);
      await follow(page, 'Retests');
      await sees(page, 'Only TLS 1.3 is left.');
      await checkView(page, 'retests');
      await press(page, 'Give a verdict');
      await field(page, 'Verdict').selectOption('Fixed');
      await checkView(page, 'verdict');
      await confirm(page, 'Save verdict');
      expect((await dataOf(client.api.get(path))).remediation_stage).toBe('completed');

      const reports = `/projects/${project.uuid}/reports`;
      await page.goto(`/#${reports}`);
      await press(page, 'Make a report');
      await field(page, 'Format').selectOption('Word');
      await checkView(page, 'make-report');
      await confirm(page, 'Make report');
      await sees(page, 'Not published');
      expect(await button(page, 'Publish').count()).toBe(0);

      const managers = await visitAs(manager.api, `/#${reports}`);
      await press(managers, 'Publish');
      await confirm(managers, 'Publish');
      await press(managers, 'Upload a report');
      await checkView(managers, 'upload-report');
      await chooseFile(managers, 'final.pdf', '%PDF-1.7\n%%EOF\n');
      await confirm(managers, 'Upload');
      await sees(managers, 'PDF report');
      await checkView(managers, 'staff-reports');
      expect(await dataOf(client.api.get(reports))).toMatchObject([{ format: 'docx', published: true }]);
    });
  });
}
