import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { download, press } from './actions.ts';
import type { World } from './world.ts';

export function describeReference({ assay, visit }: World) {
  const { admin, make } = assay;

  describe('the API reference', () => {
    test('shows the body that it sends, invents nothing for it, and downloads a file', async () => {
      const project = await make.project({ name: 'Real work', description: 'Real words' });
      const page = await visit('/docs#auth');
      await page.locator('input.api-key-input').fill(admin.key);
      await press(page, 'SET');

      await page.locator('#link-update-project-by-patch').click();
      await page.locator('[data-pname=project_uuid]').fill(project.uuid);
      const body = page.locator('.request-body-param-user-input');
      expect([await body.isVisible(), await body.inputValue()]).toEqual([true, '']);
      await body.fill('{"name": "Renamed"}');
      await Promise.all([page.waitForResponse(`**/projects/${project.uuid}`), press(page, 'TRY')]);
      const folder = process.env.ASSAY_SCREENSHOTS;
      if (folder) await page.screenshot({ path: `${folder}/reference-patch.png` });
      expect(await dataOf(admin.get(`/projects/${project.uuid}`))).toMatchObject({
        name: 'Renamed',
        description: 'Real words',
      });

      await page.locator('#link-get-starter-template').click();
      const { bytes } = await download(page, 'TRY');
      expect(bytes.toString('latin1', 0, 2)).toBe('PK');
    });
  });
}
