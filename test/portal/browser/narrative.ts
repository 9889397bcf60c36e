import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { sha256 } from '../../../shared/domain/secrets.ts';
import { dataOf } from '../../support/builders.ts';
import { button, chooseFile, confirm, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

const PICTURE = { name: 'plan.png', mimeType: 'image/png', buffer: readFileSync('lib/demo/files/database-error.png') };

export function describeNarrative({ assay, visit, visitAs }: World) {
  const { admin, make } = assay;

  describe('an admin', () => {
    test('gives the portal a name, a logo and a pale colour, which stays legible', async () => {
      const before = await dataOf(admin.get('/settings'));
      const page = await visitAs(admin, '/#/firm/settings');
      try {
        await press(page, 'Change: Identity');
        await field(page, "Firm's name").fill('Lantern & Daughters Security Consulting');
        await field(page, 'Accent colour').fill('yellow');
        await press(page, 'Save');
        await sees(page, 'Accent colour must be a colour in the form #rrggbb.');
        await field(page, 'Accent colour').fill('#ffee00');
        await checkView(page, 'identity');
        await confirm(page, 'Save');
        await chooseFile(page, 'logo.png', 'Not a picture');
        await sees(page, 'The logo must be a PNG or a JPEG.');
        await chooseFile(page, 'logo.png', PICTURE.buffer);
        await button(page, 'Remove the logo').waitFor();
        await checkView(page, 'branded-settings');

        const stranger = await visit('/');
        await stranger.waitForFunction(() => document.querySelector('.brand img')?.naturalWidth > 0);
        expect(await stranger.title()).toBe('Sign in · Lantern & Daughters Security Consulting');

        await follow(page, 'Edit sections');
        await press(page, 'Add a section');
        await page.keyboard.type('Disclaimer');
        await press(page, 'Save sections');
        await sees(page, 'Standard sections saved.');
        expect((await dataOf(admin.get('/settings'))).report_sections.at(-1).title).toBe('Disclaimer');
      } finally {
        await Promise.all([dataOf(admin.patch('/settings', before)), dataOf(admin.delete('/settings/logo'))]);
      }
    });
  });

  describe('a tester', () => {
    test("writes a narrative with a picture, keeps a colleague's change, and a client reads only its summary", async () => {
      const { project, company, pentester, client } = await make.engagement();
      const path = `/projects/${project.uuid}/narrative`;
      await dataOf(admin.put(path, { sections: [{ title: 'Method', body: 'By hand.' }] }));
      const page = await visitAs(pentester.api, `/#/projects/${project.uuid}/summary`);
      await follow(page, 'Edit narrative');
      await press(page, 'Add a section');
      await page.keyboard.type('Network');
      const added = page.getByRole('region', { name: 'Section 2' });
      await added.getByLabel('Text', { exact: true }).fill('At {{client.name}}, read ..\\..\\boot.ini first.');
      await added.locator('input[type=file]').setInputFiles(PICTURE);
      await sees(page, 'Shown in the text');
      await sees(page, 'Readers will not see');
      await checkView(page, 'narrative-editor');
      await press(page, 'Mark as code: Text');
      await press(page, 'Move section 2 up');
      await dataOf(admin.put(path, { executive_summary: 'Dear {{client.name}}. ![Our plan](evidence:1)' }));
      await press(page, 'Save narrative');

      await sees(page, `At ${company.company_name}, read ..\\..\\boot.ini first.`);
      await sees(page, /^Figure 1/);
      const { sections } = await dataOf(admin.get(path));
      expect(sections.map(({ title }) => title)).toEqual(['Network', 'Method']);

      const theirs = await visitAs(client.api, `/#/projects/${project.uuid}/summary`);
      await sees(theirs, `Dear ${company.company_name}.`);
      await sees(theirs, 'Our plan');
      expect(await theirs.locator('main').textContent()).not.toMatch(/Network|By hand/);
    });
  });

  describe('a manager', () => {
    test('is warned before publishing, and puts each problem right from the release check', async () => {
      const { project, manager } = await make.engagement();
      const path = `/projects/${project.uuid}`;
      const texts = { description: 'Bad.', remediation: 'TODO', http_excerpts: `Cookie: sid=${sha256('session')}` };
      const { uuid } = await make.finding(project, { title: 'Weak login', status: 'done', ...texts });
      await dataOf(admin.put(`${path}/narrative`, { sections: [{ title: 'Method', body: 'See __init__.py' }] }));
      await dataOf(admin.patch(path, { review_required: true }));
      await dataOf(admin.post(`${path}/reports`, { format: 'docx' }), 201);
      const page = await visitAs(manager.api, `/#${path}/reports`);
      await sees(page, 'It shows a session cookie.');
      await checkView(page, 'release-check');

      await press(page, 'Publish');
      await sees(page, 'The release check found 3 problems in this report.');
      await confirm(page, 'Publish anyway');
      await button(page, 'Withdraw').waitFor();

      await dataOf(admin.patch(`/findings/${uuid}`, { http_excerpts: `GET /\n${texts.http_excerpts}` }));
      await press(page, /^Mask it/);
      await sees(page, 'It was changed after the check');
      await press(page, /^Mask it/);
      await sees(page, 'Masked.');
      await press(page, /^Mark as code/);
      await sees(page, 'Marked as code.');
      expect((await dataOf(admin.get(`/findings/${uuid}`))).http_excerpts).toBe('GET /\nCookie: sid=[REDACTED]');
      expect((await dataOf(admin.get(`${path}/narrative`))).sections[0].body).toBe('See `__init__.py`');

      await follow(page, '#1 Weak login · Remediation');
      await page.locator('[name=remediation]:focus').waitFor();
    });
  });
}
