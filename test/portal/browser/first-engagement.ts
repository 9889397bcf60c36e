import { describe, expect, test } from '@jest/globals';
import { extractText } from 'unpdf';
import { confirm, download, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

const CLIENT_USER = 'ciso@harbour.example.com';

export function describeFirstEngagement({ startEmptyInstance, visit }: World) {
  describe('a new firm', () => {
    test('gets from an empty instance to a report that its client downloads, in the portal alone', async () => {
      const { url, lastLinkTo } = await startEmptyInstance();
      const page = await visit(url);
      await field(page, 'E-mail address').fill('admin@example.com');
      await press(page, 'Mail me a link');
      await sees(page, 'Check your mail');
      await page.goto(lastLinkTo('admin@example.com'));
      await press(page, 'Sign in');
      await sees(page, 'Three steps to your first finding');
      await checkView(page, 'first-steps');

      await press(page, 'Add a client');
      await field(page, 'Company name').fill('Harbour Bank');
      await checkView(page, 'new-client');
      await confirm(page, 'Add client');
      await sees(page, 'Done: Harbour Bank');

      await follow(page, 'Create a project');
      await field(page, 'Name').fill('Online banking test');
      await field(page, 'In scope').fill('bank.example.com\n\n 192.0.2.0/24 ');
      await field(page, 'Executive summary').fill('One flaw needs mending **this week**.');
      await field(page, 'Starts').fill('2030-03-04');
      await checkView(page, 'new-project');
      await press(page, 'Create project');
      await sees(page, 'Project created.');
      await sees(page, '192.0.2.0/24');
      expect(await page.locator('.lines li').allTextContents()).toEqual(['bank.example.com', '192.0.2.0/24']);

      await follow(page, 'Overview');
      await sees(page, 'Done: Online banking test');
      await checkView(page, 'first-steps-last');
      await follow(page, 'Write a finding');
      await field(page, 'Title').fill('Transfers need no second factor');
      await field(page, 'Description').fill('A stolen session is enough to move money.');
      await field(page, 'Remediation').fill('Ask for a code with each transfer.');
      await field(page, 'Status').selectOption('Done');
      await press(page, 'Save finding');
      await page.getByRole('heading', { name: 'Transfers need no second factor' }).waitFor();

      await follow(page, 'Online banking test');
      await follow(page, 'Reports');
      await press(page, 'Make a report');
      await confirm(page, 'Make report');
      await page.getByRole('button', { name: /^Publish/ }).click();
      await confirm(page, 'Publish');

      await follow(page, 'Clients');
      await follow(page, 'Harbour Bank');
      await press(page, 'Invite a user');
      await field(page, 'Name').fill('Chris Example');
      await field(page, 'E-mail address').fill(CLIENT_USER);
      await confirm(page, 'Send invitation');
      await sees(page, 'Chris Example');
      await follow(page, 'Overview');
      await sees(page, '1 finding');
      expect(await page.getByText('Three steps').count()).toBe(0);

      const client = await visit(lastLinkTo(CLIENT_USER));
      await press(client, 'Accept invitation');
      await follow(client, 'Online banking test');
      await follow(client, 'Reports');
      const report = await download(client, /^Download/);
      const { text } = await extractText(new Uint8Array(report.bytes), { mergePages: true });
      for (const words of ['Harbour Bank', 'bank.example.com', 'this week', 'Transfers need no second factor']) {
        expect(text).toContain(words);
      }
    });
  });
}
