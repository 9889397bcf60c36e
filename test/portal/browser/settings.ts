import { afterEach, describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { confirm, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeSettings({ assay, visitAs }: World) {
  const { admin, make } = assay;

  describe("the firm's settings", () => {
    afterEach(() => dataOf(admin.patch('/settings', { review_required: false, sla_days: null })));

    test('give due dates by risk, which a client can replace and take up again', async () => {
      const company = await make.company();
      const clientDays = async () => (await dataOf(admin.get(`/clients/${company.id}`))).sla_days;
      const page = await visitAs(admin, '/#/firm/settings');
      await press(page, 'Change: Due dates');
      await field(page, 'Critical').fill('0');
      await field(page, 'High').fill('a month');
      await press(page, 'Save');
      await sees(page, /^High must be/);
      await checkView(page, 'due-dates');
      await field(page, 'High').fill('30');
      await confirm(page, 'Save');
      await sees(page, '30 days');
      await checkView(page, 'settings');
      expect((await dataOf(admin.get('/settings'))).sla_days).toEqual({ critical: 0, high: 30 });

      await page.goto(`/#/clients/${company.id}`);
      await sees(page, "As in the firm's settings.");
      await press(page, 'Change: Due dates');
      await field(page, "Set its own, in place of the firm's").check();
      await field(page, 'Critical').fill('');
      await confirm(page, 'Save');
      await sees(page, 'Set for this client.');
      expect(await clientDays()).toEqual({ high: 30 });

      await press(page, 'Change: Due dates');
      await field(page, "Set its own, in place of the firm's").uncheck();
      await confirm(page, 'Save');
      expect(await clientDays()).toBeNull();
    });

    test('make new projects require review, unless one is told otherwise', async () => {
      const page = await visitAs(admin, '/#/firm/settings');
      await press(page, 'Change: Peer review');
      await field(page, 'New projects require review').check();
      await confirm(page, 'Save');
      const isRequired = async () => (await dataOf(admin.get('/projects?search=Gated test')))[0].review_required;

      await page.goto('/#/projects/new');
      await field(page, 'Name').fill('Gated test');
      await press(page, 'Create project');
      await sees(page, 'Project created.');
      expect(await isRequired()).toBe(true);

      await follow(page, 'Edit project');
      await field(page, 'Findings need a review').uncheck();
      await press(page, 'Save project');
      await sees(page, 'Project saved.');
      expect(await isRequired()).toBe(false);
    });
  });
}
