import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { confirm, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeRemediation({ assay, visitAs }: World) {
  const { admin, make } = assay;

  /** Waits for the list to hold just these, in this order. */
  const lists = (page, titles: string[]) =>
    page.waitForFunction(
      (wanted) =>
        [...document.querySelectorAll('td.title > :first-child')].map((one) => one.textContent).join() === wanted,
      titles.join(),
    );

  describe('after delivery', () => {
    test('a client starts from what is open, accepts a risk, corrects a comment and reads a verdict', async () => {
      const { project, pentester, client } = await make.engagement();
      const cvss = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H/E:U';
      const late = { title: 'Old cipher', status: 'done', due_date: '2020-01-01', cvss, internal_notes: 'Ours alone' };
      const path = `/findings/${(await make.finding(project, late)).uuid}`;
      const fixed = `/findings/${(await make.finding(project, { title: 'Default login', status: 'done' })).uuid}`;
      const retest = await dataOf(client.api.post(`${fixed}/retests`, { note: 'It is changed.' }), 201);
      await dataOf(pentester.api.patch(`${fixed}/retests/${retest.id}`, { verdict: 'fixed', note: 'Confirmed.' }));

      const page = await visitAs(client.api, `/#/projects/${project.uuid}`);
      await lists(page, ['Old cipher']);
      await follow(page, 'Old cipher');
      await sees(page, '9.0 with its temporal');
      await press(page, 'Accept the risk');
      await field(page, 'Reason').fill('The tills need it until they are replaced.');
      await field(page, 'Until').fill('2021-01-01');
      await page.getByRole('dialog').getByRole('button', { name: 'Accept the risk' }).click();
      await sees(page, 'Until must be a future date.');
      await field(page, 'Until').fill('2099-06-30');
      await confirm(page, 'Accept the risk');
      await sees(page, 'Accepted until 30 Jun 2099');
      expect(await page.getByText(/^Overdue|Ours alone|Staff only/).count()).toBe(0);

      await sees(page, /^Markdown:/);
      await field(page, 'Add a comment').fill('New tills in May.');
      await press(page, 'Post comment');
      await page.getByRole('button', { name: /^Edit .* comment/ }).click();
      await field(page, 'Comment').fill('New tills in June.');
      await press(page, 'Save comment');
      await sees(page, /^Edited$/);
      await checkView(page, 'accepted');
      expect(await dataOf(admin.get(`${path}/comments`))).toMatchObject([{ body: 'New tills in June.' }]);
      await page.getByRole('button', { name: /^Delete .* comment/ }).click();
      await confirm(page, 'Delete');
      await sees(page, 'No comments yet.');

      await follow(page, project.name);
      await sees(page, 'Nothing is open');
      await press(page, 'Fixed or accepted');
      await lists(page, ['Old cipher', 'Default login']);
      await follow(page, 'Old cipher');
      await press(page, 'Withdraw the acceptance');
      await confirm(page, 'Withdraw');
      await sees(page, /^Overdue$/);

      await follow(page, 'Retests');
      await follow(page, 'Answered');
      await sees(page, `${pentester.name} · `);
      await sees(page, 'Confirmed.');
      await checkView(page, 'answered-retests');
    });

    test('staff search, sort, merge, restore, give references and keep a template', async () => {
      const project = await make.project();
      const on = (endpoint: string) => ({ status: 'done', affected_hosts: [{ endpoint }] });
      await make.finding(project, { title: 'Banner', impact: 'low', probability: 'low', ...on('a.example.com') });
      await make.finding(project, { title: 'Banner too', impact: 'low', probability: 'low', ...on('b.example.com') });
      await make.finding(project, {
        title: 'Log4j',
        ...on('https://a.example.com/x'),
        extra_fields: { cve: ['CVE-2021-44228'] },
      });

      const page = await visitAs(admin, `/#/projects/${project.uuid}?host=a.example.com`);
      await lists(page, ['Banner', 'Log4j']);
      await press(page, 'Risk');
      await lists(page, ['Log4j', 'Banner']);
      expect(await page.locator('th[aria-sort=descending]').textContent()).toBe('Risk');
      await checkView(page, 'sorted-list');
      await press(page, 'Remove the filter Host: a.example.com');
      await page.getByRole('searchbox').fill('44228');
      await lists(page, ['Log4j']);
      await page.getByRole('searchbox').fill('banner');
      await lists(page, ['Banner', 'Banner too']);

      await field(page, 'Select this page').check();
      await press(page, 'Merge');
      await checkView(page, 'merge');
      await confirm(page, 'Merge');
      await sees(page, 'b.example.com');

      await follow(page, project.name);
      await press(page, 'Give references');
      await field(page, 'Prefix').fill('WEB');
      await confirm(page, 'Give references');
      await field(page, 'Select finding WEB-01').waitFor();
      await press(page, 'Bin');
      await lists(page, ['Banner too']);
      await checkView(page, 'bin');
      await field(page, 'Select this page').check();
      await press(page, 'Restore');
      await confirm(page, 'Restore');
      await sees(page, 'The bin is empty');
      await press(page, 'Undo');
      await press(page, 'Restore finding 2');
      await press(page, 'Show all findings');
      await lists(page, ['Banner', 'Banner too', 'Log4j']);

      await follow(page, 'Log4j');
      await press(page, 'Save as a template');
      await confirm(page, 'Save as a template');
      await page.waitForURL(/#\/templates\/\d+$/);
      await sees(page, 'CVE-2021-44228');
    });

    test('a follow-up tells what is carried over from what is new, and staff share a comment', async () => {
      const project = await make.project();
      const path = `/findings/${(await make.finding(project, { title: 'Still there', status: 'done' })).uuid}`;
      await dataOf(admin.post(`${path}/comments`, { body: 'Seen again.' }), 201);
      const next = await dataOf(admin.post(`/projects/${project.uuid}/follow-up`, { name: 'Next year' }), 201);
      await make.finding(next, { title: 'Fresh' });

      const page = await visitAs(admin, `/#/projects/${next.uuid}`);
      await sees(page, 'Still there Draft Carried over');
      await sees(page, 'Fresh Draft New');
      await follow(page, 'Still there');
      await follow(page, 'In the last test');
      await page.getByRole('button', { name: /^Share .* comment/ }).click();
      await confirm(page, 'Share');
      expect(await dataOf(admin.get(`${path}/comments`))).toMatchObject([{ internal: false }]);
    });
  });
}
