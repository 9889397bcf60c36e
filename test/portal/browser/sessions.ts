import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { button, confirm, field, keyOf, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeSessions({ assay, visit, visitAs, lastLinkTo }: World) {
  const { admin, make } = assay;
  const statusOf = async (key: string) => (await assay.as(key).get('/me')).status;

  describe('sessions and keys', () => {
    test('unsaved text outlasts its finding and its session, and closing the tab or signing out asks first', async () => {
      const finding = await make.finding(await make.project(), { title: 'Doomed' });
      const shortKey = await make.key(await dataOf(admin.get('/me')));
      const page = await visitAs(shortKey, `/#/findings/${finding.uuid}`);
      await sees(page, 'Markdown');
      await field(page, 'Add a comment').fill('Half a thought');
      await dataOf(admin.delete(`/findings/${finding.uuid}`));
      await dataOf(admin.delete(`/api-keys/${shortKey.keyId}`));

      const [question] = await Promise.all([page.waitForEvent('dialog'), page.reload()]);
      expect(question.type()).toBe('beforeunload');
      await press(page, 'Use an API key instead');
      await field(page, 'API key').fill(admin.key);
      await press(page, 'Sign in');
      await sees(page, 'You have unsaved text: Comment on “Doomed”.');
      await checkView(page, 'left-behind');
      await press(page, 'Show it');
      expect(await page.getByRole('dialog').getByRole('textbox').inputValue()).toBe('Half a thought');
      await checkView(page, 'unsaved-text');
      await press(page, 'Close');

      await press(page, 'Sign out');
      await checkView(page, 'sign-out');
      await confirm(page, 'Discard and sign out');
      expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('thought');
    });

    test('signing out ends the key of every link that this browser has used, and the limit on links is stated', async () => {
      const { email } = await make.user('pentester');
      const first = await visit('/');
      await field(first, 'E-mail address').fill(email);
      await press(first, 'Mail me a link');
      await sees(first, 'An address gets at most 3 links an hour.');
      await first.goto(lastLinkTo(email));
      await press(first, 'Sign in');
      await button(first, 'Sign out').waitFor();
      const firstKey = await keyOf(first);

      await dataOf(admin.post('/sign-in', { email }));
      const second = await first.context().newPage();
      // The first key is revoked as the second arrives. Here that fails, and is left to signing out.
      await second.route('**/api-keys/*', (route) => route.abort(), { times: 1 });
      await second.goto(lastLinkTo(email));
      await Promise.all([second.waitForRequest('**/api-keys/*'), press(second, 'Sign in')]);
      const keys = [firstKey, await keyOf(second)];
      expect(await Promise.all([...new Set(keys)].map(statusOf))).toEqual([200, 200]);

      await press(second, 'Sign out');
      await button(first, 'Mail me a link').waitFor();
      expect(await Promise.all(keys.map(statusOf))).toEqual([401, 401]);
    });

    test('a second key is not called copied, and a key in America lasts through the day that was chosen', async () => {
      const page = await visitAs((await make.user('pentester')).api, '/#/keys', 'America/Los_Angeles');
      await page.context().grantPermissions(['clipboard-write', 'clipboard-read']);

      for (const name of ['First', 'Second']) {
        await press(page, 'New key');
        await field(page, 'Name').fill(name);
        await field(page, 'Expires on').fill('2099-03-15');
        await confirm(page, 'Create key');
        await press(page, 'Copy');
        await button(page, 'Copied').waitFor();
        const shown = await page.locator('.secret code').textContent();
        expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(shown);
      }
      await sees(page, 'Expires 15 Mar 2099, 23:59');
    });
  });

  describe('lists', () => {
    test('an emptied last page gives way to the last that has items, and a search ignores a trailing space', async () => {
      const { project, pentester } = await make.engagement();
      const asked = async () => {
        const { uuid } = await make.finding(project, { title: 'Weak cipher' });
        await dataOf(admin.post(`/findings/${uuid}/retests`, {}), 201);
      };
      for (let count = 0; count < 26; count += 1) await asked();

      const page = await visitAs(pentester.api, '/#/retests?page=2');
      await press(page, 'Give a verdict');
      await sees(page, 'Give a verdict on “Weak cipher”');
      await field(page, 'Verdict').selectOption('Fixed');
      await confirm(page, 'Save verdict');
      await button(page, 'Give a verdict').nth(24).waitFor();
      expect(await page.getByRole('navigation', { name: 'Pages' }).count()).toBe(0);

      await page.goto(`/#/projects/${project.uuid}?page=7`);
      await page.getByRole('link', { name: 'Weak cipher' }).nth(25).waitFor();
      await page.getByRole('searchbox').fill('cipher ');
      await page.waitForURL(/=cipher(&|$)/);
      expect(await page.getByRole('searchbox').inputValue()).toBe('cipher ');
    });
  });
}
