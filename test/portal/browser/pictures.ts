import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import type { Locator } from 'playwright-core';
import { dataOf } from '../../support/builders.ts';
import { confirm, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import { holdNext } from './connection-faults.ts';
import type { World } from './world.ts';

const PNG = readFileSync('lib/demo/files/database-error.png');

function give(target: Locator, way: 'paste' | 'drop', ...names: string[]) {
  return target.evaluate(
    (element, { kind, filenames, base64 }) => {
      const data = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      for (const name of filenames) data.items.add(new File([bytes], name, { type: 'image/png' }));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      element.dispatchEvent(kind === 'paste' ? new ClipboardEvent(kind, init) : new DragEvent(kind, init));
    },
    { kind: way, filenames: names, base64: PNG.toString('base64') },
  );
}

export function describePictures({ assay, visitAs }: World) {
  const { admin, make } = assay;
  const captions = (page) => page.locator('figcaption').allTextContents();
  const holds = (page, name: string, text: string) =>
    page.waitForFunction(([one, part]) => document.getElementsByName(one)[0].value.includes(part), [name, text]);

  describe('a screenshot', () => {
    test('that is pasted into a new finding lands at the cursor, outlasts a reload, and becomes a figure', async () => {
      const { project, company, pentester, client } = await make.engagement();
      const page = await visitAs(pentester.api, `/#/projects/${project.uuid}/new`);
      const poc = field(page, 'Proof of concept');
      await poc.fill('1. Log in to {{client.name}}.');
      const upload = await holdNext(page, 'POST', '/evidence');
      await give(poc, 'paste', 'image.png');
      await upload.arrived;
      await page.keyboard.type('\n2. Run it.');
      await page.keyboard.press('Control+Home');
      await page.keyboard.type('Steps:\n\n');
      expect(await poc.evaluate((area) => area.checkValidity())).toBe(false);
      await upload.release();
      await holds(page, 'poc', 'evidence:');
      expect(await poc.inputValue()).toMatch(/^Steps:\n\n1\. .*\.\n!\[Screenshot\]\(evidence:\d+\)\n2\. Run it\.$/);

      await page.reload();
      await field(page, 'Title').fill('SQL injection at {{client.name}}');
      await give(field(page, 'Description'), 'drop', 'error page.png', 'wrong.png');
      await holds(page, 'description', '![wrong]');
      const [kept] = (await field(page, 'Description').inputValue()).split('\n');
      await field(page, 'Description').fill(
        `${kept}\n\n![Gone](evidence:99999)\n\n\`\`\`sql\nSELECT '{{client.name}}'\n\`\`\``,
      );
      await press(page, 'Preview Markdown: Description');
      await press(page, 'Preview Markdown: Proof of concept');
      await sees(page, 'Figure 1.2: Screenshot');
      await page.locator('[data-code=keyword]', { hasText: 'SELECT' }).waitFor();
      await page.getByRole('img', { name: 'Screenshot' }).evaluate((image) => image.decode());
      await checkView(page, 'preview');
      await field(page, 'Status').selectOption('Done');
      await press(page, 'Save finding');

      await press(page, 'Change the caption of image.png');
      await field(page, 'Caption').fill('The login');
      await confirm(page, 'Save caption');
      await sees(page, 'The login');
      const [{ uuid }, ...others] = await dataOf(admin.get(`/projects/${project.uuid}/findings`));
      expect(others).toEqual([]);
      expect(await dataOf(admin.get(`/findings/${uuid}/evidence`))).toMatchObject([
        { caption: 'The login' },
        { filename: 'error page.png' },
      ]);

      await dataOf(admin.upload(`/findings/${uuid}/evidence`, PNG, 'extra.png'), 201);
      const clients = await visitAs(client.api, `/#/findings/${uuid}`);
      await sees(clients, 'Figure 1.3: extra.png');
      expect(await captions(clients)).toEqual(['Figure 1.1: error page', 'Figure 1.2: Screenshot']);
      expect(await clients.locator('h1').textContent()).toBe(`SQL injection at ${company.company_name}`);
      expect(await clients.locator('article').textContent()).toMatch(
        new RegExp(`Missing picture: Gone.*'{{client.name}}'.*Log in to ${company.company_name}`, 's'),
      );
      await checkView(clients, 'figures');
    });

    test('is sent again after a failure, kept out of internal notes, and gone if the edit is discarded', async () => {
      const project = await make.project();
      const path = `/findings/${(await make.finding(project)).uuid}`;
      const page = await visitAs(admin, `/#${path}/edit`);
      await give(field(page, 'Internal notes'), 'paste', 'secret.png');
      await sees(page, 'This text cannot hold pictures.');
      await give(field(page, 'HTTP excerpts'), 'drop', 'astray.png');
      await sees(page, 'Drop a picture into the text');

      await page.context().setOffline(true);
      await give(field(page, 'Risks'), 'paste', 'shell.png');
      await sees(page, 'shell.png is not stored.');
      await page.context().setOffline(false);
      await page.locator('.markdown-field').getByRole('button', { name: 'Try again' }).click();
      await holds(page, 'risks', '![shell]');
      expect(await dataOf(admin.get(`${path}/evidence`))).toMatchObject([{ filename: 'shell.png' }]);
      await press(page, 'Cancel');
      await confirm(page, 'Discard');
      expect(await dataOf(admin.get(`${path}/evidence`))).toEqual([]);

      await follow(page, project.name);
      await follow(page, 'New finding');
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Add a picture: Risks')]);
      await chooser.setFiles({ name: 'photo.png', mimeType: 'image/png', buffer: PNG });
      await holds(page, 'risks', '![photo]');
      await press(page, 'Cancel');
      await confirm(page, 'Discard');
      expect(await dataOf(admin.get(`/projects/${project.uuid}/findings`))).toHaveLength(1);
    });
  });
}
