import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { button, confirm, field, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeEditing({ assay, visitAs }: World) {
  const { admin, make } = assay;

  async function editing(fields: object) {
    const path = `/findings/${(await make.finding(await make.project(), fields)).uuid}`;
    return { path, page: await visitAs(admin, `/#${path}/edit`), stored: () => dataOf(admin.get(path)) };
  }

  async function save(page) {
    await press(page, 'Save finding');
    await page.getByRole('link', { name: 'Edit', exact: true }).waitFor();
  }

  describe('what the editor shows is saved', () => {
    const CRITICAL = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';
    const choose = (page, metric, name) => page.getByRole('radiogroup', { name: metric }).getByLabel(name).check();

    test("the calculator's score, in version 3.1 and 4.0, with CVEs and other extra fields", async () => {
      const { page, path, stored } = await editing({ cvss: `${CRITICAL}/E:U`, extra_fields: { build: { id: 7 } } });
      await press(page, 'Calculator');
      await choose(page, 'Privileges Required', 'Low');
      await checkView(page, 'calculator');
      await confirm(page, 'Use this score');
      expect(await field(page, 'CVSS score').inputValue()).toBe('8.8');
      await field(page, 'CVE').fill('cve-2021-44228');
      await field(page, 'CWE').fill('502, 20');
      await field(page, 'References').fill('https://example.com/advisory');
      await press(page, 'Add a field');
      await page.keyboard.type('Ticket');
      await field(page, 'Extra field 2: value').fill('SEC-12');
      await checkView(page, 'edit-finding');
      await save(page);
      expect(await stored()).toMatchObject({
        cvss: `${CRITICAL.replace('PR:N', 'PR:L')}/E:U`,
        cvss_score: 8.8,
        extra_fields: {
          build: { id: 7 },
          cve: ['CVE-2021-44228'],
          cwe: ['CWE-502', 'CWE-20'],
          references: ['https://example.com/advisory'],
          Ticket: 'SEC-12',
        },
      });

      await page.goto(`/#${path}/edit`);
      await press(page, 'Calculator');
      await choose(page, 'Version', '4.0');
      await sees(page, '11 more to choose');
      for (const metric of await page.locator('.metrics .segments').all())
        await metric.getByRole('radio').first().check();
      await checkView(page, 'calculator-4');
      await confirm(page, 'Use this score');
      await save(page);
      expect(await stored()).toMatchObject({
        cvss: 'CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:H/SI:H/SA:H',
        cvss_score: 10,
      });
    });

    test('the old score beside a changed vector, and no score beside an incomplete one', async () => {
      const { page, path, stored } = await editing({ cvss_score: 5.5 });
      await field(page, 'CVSS vector').fill(CRITICAL);
      await page.waitForFunction(() => document.querySelector('.cvss-score input').value === '9.8');
      await field(page, 'CVSS score').fill('5.5');
      await sees(page, 'The vector gives 9.8.');
      await save(page);
      expect(await stored()).toMatchObject({ cvss: CRITICAL, cvss_score: 5.5 });

      await page.goto(`/#${path}/edit`);
      await field(page, 'CVSS vector').fill('CVSS:3.1/AV:N');
      await sees(page, 'This is not a complete vector');
      expect(await field(page, 'CVSS score').inputValue()).toBe('');
      await save(page);
      expect((await stored()).cvss_score).toBeNull();
    });

    test.each(['kept', 'deleted'])('an impact chosen before a template, which is then %s', async (fate) => {
      const extra_fields = { cwe: ['CWE-79'], owner: 'Web team' };
      const [project, template] = await Promise.all([make.project(), make.template({ impact: 'low', extra_fields })]);
      const page = await visitAs(admin, `/#/projects/${project.uuid}/new`);
      await field(page, 'Impact').selectOption('Medium');
      await press(page, 'Use a template');
      await page.getByRole('searchbox').fill(template.title);
      await page.getByRole('button', { name: template.title }).click();
      await sees(page, "stays in place of the template's Impact.");
      await press(page, 'Remove extra field 1');
      if (fate === 'deleted') await dataOf(admin.delete(`/templates/vulnerabilities/${template.id}`));
      await save(page);

      const [finding] = await dataOf(admin.get(`/projects/${project.uuid}/findings?include=details`));
      expect(finding).toMatchObject({ title: template.title, impact: 'medium' });
      expect([finding.extra_fields, finding.template_id]).toEqual([
        { cwe: ['CWE-79'] },
        fate === 'kept' ? template.id : null,
      ]);
    });
  });

  describe('no text is lost', () => {
    test('when someone else saves first, and then again', async () => {
      const untouched = { http_excerpts: 'GET / HTTP/1.1\r\nHost: example.com\r\n' };
      const { page, path, stored } = await editing({
        description: 'The form is open.\n\nAnyone can use it.',
        risks: 'Data can be read.',
        affected_hosts: [{ endpoint: 'a.example.com' }],
        ...untouched,
      });
      await field(page, 'Description').fill('The form is wide open.\n\nAnyone can use it.');
      await field(page, 'Risks').fill('Data can be changed.');
      await field(page, 'Host 1: Port').press('Enter');
      await page.keyboard.type('mine.example.com');
      await dataOf(
        admin.patch(path, {
          description: 'The form is open.\n\nAny guest can use it.',
          risks: 'Data can be deleted.',
          affected_hosts: [{ endpoint: 'a.example.com' }, { endpoint: 'theirs.example.com' }],
        }),
      );

      await press(page, 'Save finding');
      await sees(page, 'Someone else saved this finding first');
      await checkView(page, 'conflict');
      expect(await page.locator('.conflict .diff :is(del, ins)').allTextContents()).toEqual(['deleted', 'changed']);

      await dataOf(admin.patch(path, { poc: 'Their proof' }));
      await press(page, 'Save finding');
      await sees(page, 'First choose between your version and theirs of Risks.');
      await press(page, 'Use theirs for Risks');
      expect(await field(page, 'Risks').inputValue()).toBe('Data can be deleted.');
      await page.keyboard.press('Enter');
      await press(page, 'Keep mine for Risks');
      await press(page, 'Save finding');
      await sees(page, 'and Proof of concept');
      expect((await stored()).risks).toBe('Data can be deleted.');

      await save(page);
      expect(await stored()).toMatchObject({
        description: 'The form is wide open.\n\nAny guest can use it.',
        risks: 'Data can be changed.',
        poc: 'Their proof',
        affected_hosts: ['a', 'theirs', 'mine'].map((name) => ({ endpoint: `${name}.example.com` })),
        ...untouched,
      });
    });

    test('when the answer to my own save is lost, and I then change my mind', async () => {
      const { page, path, stored } = await editing({});
      await field(page, 'Status').selectOption('Done');
      await page.route(`**/api/v1${path}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });
      await press(page, 'Save finding');
      await sees(page, 'The server could not be reached.');
      expect((await stored()).status).toBe('done');

      await page.reload();
      await field(page, 'Status').selectOption('Draft');
      await save(page);
      expect((await stored()).status).toBe('draft');
    });

    test('when a colleague deletes the finding', async () => {
      const { page, path, stored } = await editing({});
      await field(page, 'Risks').fill('An hour of work');
      await dataOf(admin.delete(path));
      await page.reload();
      await press(page, 'Show it');
      expect(await page.getByRole('dialog').getByRole('textbox').inputValue()).toBe('Risks:\nAn hour of work');
      await press(page, 'Close');
      await press(page, 'If it was deleted, restore it');
      await sees(page, 'These are your unsaved changes');

      await dataOf(admin.delete(path));
      await press(page, 'Save finding');
      await sees(page, 'Not saved: this finding was deleted');
      await checkView(page, 'edit-deleted');
      await press(page, 'Restore it');
      await button(page, 'Restore it').waitFor({ state: 'detached' });
      await save(page);
      expect((await stored()).risks).toBe('An hour of work');
    });

    test('to a reload, a dropped connection, an ended session or a slip of the Delete button', async () => {
      const [finding, me] = await Promise.all([make.finding(await make.project()), dataOf(admin.get('/me'))]);
      const path = `/findings/${finding.uuid}`;
      const firstKey = await make.key(me);
      const page = await visitAs(firstKey, `/#${path}/edit`);
      await field(page, 'Description').fill('An hour of work');
      await page.reload();
      await sees(page, 'These are your unsaved changes');

      await press(page, 'Cancel');
      await sees(page, `Discard your changes to “${finding.title}”?`);
      await page.keyboard.press('Escape');

      await page.context().setOffline(true);
      await press(page, 'Save finding');
      await sees(page, 'The server could not be reached.');
      await page.context().setOffline(false);

      await dataOf(admin.delete(`/api-keys/${firstKey.keyId}`));
      await press(page, 'Save finding');
      await sees(page, 'Your session has ended.');
      await press(page, 'Use an API key instead');
      await field(page, 'API key').fill(admin.key);
      await press(page, 'Sign in');
      await press(page, 'Save finding');

      await press(page, 'Delete');
      await sees(page, 'Finding 1 deleted.');
      expect((await admin.get(path)).status).toBe(404);
      await press(page, 'Undo');
      await sees(page, 'An hour of work');
      expect((await dataOf(admin.get(path))).description).toBe('An hour of work');
    });
  });
}
