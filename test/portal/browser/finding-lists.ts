import { describe, expect, test } from '@jest/globals';
import { dataOf, unique } from '../../support/builders.ts';
import { button, confirm, field, follow, listedTitles, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeFindingLists({ assay, visitAs }: World) {
  const { admin, make } = assay;

  /** A project whose findings have these CSV rows. */
  async function projectOf(rows: string[]) {
    const project = await make.project();
    const path = `/projects/${project.uuid}`;
    const csv = ['title,description,impact,probability,due_date', ...rows].join('\n');
    await dataOf(admin.upload(`${path}/findings/import-csv`, csv));
    return { project, path, stored: () => dataOf(admin.get(`${path}/findings`)) };
  }
  const lowRows = (count: number) => Array.from({ length: count }, (_, index) => `Issue ${index + 1},Text,low,low,`);
  const inDialog = (page, label: string) => page.getByRole('dialog').getByLabel(label);

  describe('a bulk change', () => {
    test('can be undone, also after a network error', async () => {
      const { path, stored } = await projectOf([
        'A,Text,low,high,2031-01-01',
        'B,Text,critical,low,',
        'C,Text,low,high,',
      ]);
      const ratings = async () => (await stored()).map((one) => [one.impact, one.probability, one.due_date]);
      const before = await ratings();
      const page = await visitAs(admin, `/#${path}`);
      await field(page, 'Select this page').check();
      await press(page, 'Triage');
      await inDialog(page, 'Risk').selectOption('Informational');
      await inDialog(page, 'Due date').selectOption('Clear it');
      await confirm(page, 'Apply');
      expect(await ratings()).toEqual(Array(3).fill(['informational', 'informational', null]));

      await button(page, 'Informational 3').waitFor();
      await page.context().setOffline(true);
      await press(page, 'Undo');
      await sees(page, 'Not undone yet.');
      await page.context().setOffline(false);
      await press(page, 'Undo');
      await button(page, 'Informational 0').waitFor();
      expect(await ratings()).toEqual(before);

      await field(page, 'Select finding 2').check();
      await press(page, 'Delete');
      await sees(page, 'Delete “B”?');
      await press(page, 'Cancel');
      await field(page, 'Select this page').check();
      await press(page, 'Delete');
      await confirm(page, 'Delete');
      await sees(page, 'No findings yet');
      await press(page, 'Undo');
      await field(page, 'Select finding 3').waitFor();
      expect(await ratings()).toEqual(before);
    });

    test('that is cancelled after Apply says what it did, and one that empties the last page turns back', async () => {
      const { path, stored } = await projectOf(lowRows(105));
      const page = await visitAs(admin, `/#${path}`);
      await field(page, 'Select this page').check();
      await press(page, 'Select all 105');
      await sees(page, '105 findings selected');
      await press(page, 'Triage');
      await inDialog(page, 'Status').selectOption('Done');
      const held = new Promise((resolve) => page.route('**/findings?ids=*', resolve, { times: 1 }));
      await press(page, 'Apply');
      await confirm(page, 'Cancel');
      await (await held).continue();

      await sees(page, 'Stopped. 100 findings updated. 5 left unchanged.');
      await sees(page, /^5 findings selected/);
      expect((await stored()).filter(({ status }) => status === 'done')).toHaveLength(100);

      await page.goto(`/#${path}?page=3`);
      await field(page, 'Select finding 105').waitFor();
      await field(page, 'Select this page').check();
      await press(page, 'Delete');
      await confirm(page, 'Delete');
      await sees(page, 'Page 2 of 2');
      await page.getByRole('row', { name: 'Issue 100' }).getByText('Not started').waitFor();
    });
  });

  describe('a list of findings', () => {
    test('drops a bad value from its address, and is as it was left on the way back from a finding', async () => {
      const { project, path } = await projectOf(lowRows(90));
      const page = await visitAs(admin, `/#${path}?risk=low&remediation_stage=nonsense&page=0&status=%00`);
      await page.waitForURL(`**${path}?risk=Low`);
      await press(page, 'Next');
      const link = page.getByRole('link', { name: 'Issue 75' });

      for (const goBack of [() => follow(page, project.name), () => page.goBack()]) {
        await link.scrollIntoViewIfNeeded();
        const place = await link.boundingBox();
        await link.click();
        await sees(page, 'Finding 75');
        await goBack();
        await link.and(page.locator(':focus')).waitFor();
        expect((await link.boundingBox()).y).toBeCloseTo(place.y, -1);
        expect(page.url()).toMatch(/risk=Low&page=2$/);
      }
    });

    test('spans the projects that the user sees, with the same filters', async () => {
      const [{ project, client }, elsewhere] = await Promise.all([make.engagement(), make.project()]);
      const title = unique('Shared');
      await make.finding(project, { title: `${title} here`, status: 'done', impact: 'low', probability: 'low' });
      await make.finding(elsewhere, { title: `${title} there`, impact: 'critical', probability: 'critical' });

      const page = await visitAs(admin, '/#/findings');
      await checkView(page, 'all-findings');
      await page.getByRole('searchbox').fill(title);
      await sees(page, /^2 results/);
      await field(page, 'Risk').selectOption('Critical');
      await sees(page, /^1 result/);
      await follow(page, `${title} there`);
      await page.getByLabel('Breadcrumb').getByText('Findings').click();
      await sees(page, /^1 result/);

      const clients = await visitAs(client.api, '/#/findings?team_id=1&status=draft');
      await sees(clients, /^1 result/);
      expect(await listedTitles(clients)).toEqual([`${title} here`]);
    });

    test('is reordered by drag, by keyboard and by risk', async () => {
      const { project, path, stored } = await projectOf([...lowRows(3), 'Worst,Text,critical,critical,']);
      const page = await visitAs(admin, `/#${path}`);
      await follow(page, 'Reorder');
      await press(page, 'Sort by risk');
      const grip = (title: string) => button(page, `Move ${title} with the arrow keys`);
      await grip('Issue 3').dragTo(grip('Issue 1'));
      await grip('Worst').press('ArrowDown');
      await page.keyboard.press('ArrowDown');
      await sees(page, 'Worst is now in place 3 of 4.');
      await checkView(page, 'reorder');

      const doomed = (await stored()).find(({ title }) => title === 'Issue 2');
      await Promise.all([make.finding(project, { title: 'Late' }), dataOf(admin.delete(`/findings/${doomed.uuid}`))]);
      await press(page, 'Save order');
      await field(page, 'Select this page').waitFor();
      expect(await listedTitles(page)).toEqual(['Issue 3', 'Issue 1', 'Worst', 'Late']);
    });
  });

  test("a finding's history shows who changed which words", async () => {
    const steps = ['Open the login page.', 'Enter a name.', 'Enter any password.', 'Submit.', 'Read the error.'];
    const finding = await make.finding(await make.project(), { poc: [...steps, 'It names the user.'].join('\n') });
    const path = `/findings/${finding.uuid}`;
    await dataOf(admin.patch(path, { affected_hosts: [{ endpoint: 'a.example.com', port: 443 }], categories: [1] }));
    await dataOf(admin.patch(path, { poc: [...steps, 'It names the database.'].join('\n'), status: 'done' }));

    const page = await visitAs(admin, `/#${path}`);
    await follow(page, 'History');
    await button(page, 'Show 3 unchanged lines').waitFor();
    await checkView(page, 'history');
    const newest = page.locator('.history > li').first();
    expect(await newest.locator('del, ins').allTextContents()).toEqual(['user', 'database', 'Draft', 'Done']);
    await sees(page, 'a.example.com 443');
    await sees(page, 'created it');
  });
}
