import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { button, confirm, field, follow, listedTitles, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeReview({ assay, visitAs }: World) {
  const { admin, make } = assay;

  describe('in a project that requires review', () => {
    test('a finding is sent back, corrected, approved as it was read, locked, and put back to draft', async () => {
      const { project, pentester, manager, client } = await make.engagement({ review_required: true });
      const made = await make.finding(project, { title: 'Open bucket', poc: 'List the files.' }, pentester.api);
      const path = `/findings/${made.uuid}`;
      const ask = () => dataOf(pentester.api.post(`${path}/review`, { action: 'request' }));

      const tester = await visitAs(pentester.api, `/#${path}/edit?field=internal_notes`);
      await field(tester, 'Internal notes').and(tester.locator(':focus')).fill('The key is in the vault.');
      expect(await field(tester, 'Status').locator('option').allTextContents()).toEqual(['Draft']);
      await field(tester, 'Assignee').selectOption(pentester.name);
      await field(tester, 'Reference').fill('S3-01');
      await press(tester, 'Save finding');
      await press(tester, 'Ask for a review');
      await field(tester, 'Reviewer').selectOption(manager.name);
      await confirm(tester, 'Ask for a review');
      await sees(tester, `${pentester.name} asked ${manager.name} for a review.`);
      expect(await button(tester, 'Approve').count()).toBe(0);

      const reviewer = await visitAs(manager.api, '/#/findings');
      await press(reviewer, 'Waiting for me 1');
      await follow(reviewer, 'Open bucket');
      await press(reviewer, 'Ask for changes');
      await field(reviewer, 'What should change').fill('Say which files.');
      await confirm(reviewer, 'Ask for changes');
      await reviewer.locator('.comments').getByText('Say which files.').waitFor();

      await dataOf(pentester.api.patch(path, { poc: 'List the invoices.' }));
      await ask();
      await reviewer.reload();
      const changes = reviewer.getByLabel('Changes since the request');
      await changes.locator('ins', { hasText: 'invoices' }).waitFor();
      await reviewer.getByLabel('Internal notes').getByText('Staff only').waitFor();
      await checkView(reviewer, 'in-review');

      await dataOf(pentester.api.patch(path, { risks: 'Slipped in late.' }));
      await press(reviewer, 'Approve');
      await confirm(reviewer, 'Approve');
      await sees(reviewer, 'Not approved');
      expect((await client.api.get(path)).status).toBe(404);
      await changes.getByText('Slipped in late.').waitFor();
      await press(reviewer, 'Approve');
      await confirm(reviewer, 'Approve');
      expect(await dataOf(client.api.get(path))).toMatchObject({ reference: 'S3-01', internal_notes: null });

      await follow(reviewer, 'History');
      await reviewer.locator('.history ins', { hasText: pentester.name }).waitFor();

      await follow(tester, 'Edit');
      await sees(tester, 'This finding is released');
      expect(await field(tester, 'Title').isDisabled()).toBe(true);
      await field(tester, 'Due date').fill('2040-01-31');
      await checkView(tester, 'locked-editor');
      await press(tester, 'Put back to draft');
      await confirm(tester, 'Put back to draft');
      await field(tester, 'Title').fill('Public bucket');
      await press(tester, 'Save finding');
      await sees(tester, 'Draft, hidden from the client');
      expect(await dataOf(admin.get(path))).toMatchObject({
        title: 'Public bucket',
        due_date: '2040-01-31',
        review_state: null,
        internal_notes: 'The key is in the vault.',
      });
    });

    test('many findings are assigned and reviewed at once, and those that are refused are named', async () => {
      const { project, pentester, manager } = await make.engagement({ review_required: true });
      for (const title of ['First', 'Second', 'Unasked']) {
        const { uuid } = await make.finding(project, { title });
        if (title !== 'Unasked') await dataOf(admin.post(`/findings/${uuid}/review`, { action: 'request' }));
      }
      const page = await visitAs(manager.api, `/#/projects/${project.uuid}`);
      await field(page, 'Select this page').check();
      await press(page, 'Triage');
      await field(page, 'Assignee').selectOption(pentester.name);
      await confirm(page, 'Apply');
      await sees(page, `Assigned to ${pentester.name}`);

      await field(page, 'Select finding 2').check();
      await field(page, 'Select finding 3').check();
      await press(page, 'Review');
      await field(page, 'Action').selectOption('Ask for changes');
      await field(page, 'What should change').fill('Add the hosts.');
      await checkView(page, 'review-many');
      await confirm(page, 'Ask for changes');
      await sees(page, '1 finding sent back for changes. 1 refused.');

      await field(page, 'Select finding 1').check();
      await press(page, 'Review');
      await field(page, 'Action').selectOption('Approve');
      await confirm(page, 'Approve');
      await sees(page, '1 finding approved. 1 refused.');
      await sees(page, 'Unasked: No review of this finding has been requested.');
      await checkView(page, 'refused');

      await field(page, 'Review').selectOption('Changes requested');
      await sees(page, /^1 result/);
      expect(await listedTitles(page)).toEqual(['Second']);
      expect(await dataOf(admin.get(`/projects/${project.uuid}/findings?status=done`))).toMatchObject([
        { title: 'First', assignee_id: pentester.id },
      ]);
    });
  });
}
