import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { button, confirm, field, follow, keyOf, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeGettingIn({ assay, visit, visitAs, lastLinkTo }: World) {
  const statusOf = async (key: string) => (await assay.as(key).get('/me')).status;

  describe('getting in', () => {
    test('a mailed link is spent by a click, leads where its user was going, and its key ends with signing out', async () => {
      const { email } = await assay.make.user('pentester');
      const page = await visit('/#/retests');
      await field(page, 'E-mail address').fill(email);
      await checkView(page, 'sign-in');
      await page.keyboard.press('Enter');
      await sees(page, 'Check your mail');
      await checkView(page, 'check-your-mail');

      const link = lastLinkTo(email);
      const scanner = await visit(link);
      await sees(scanner, 'Welcome back');
      await checkView(scanner, 'sign-in-link');

      const fromMail = await page.context().newPage();
      await fromMail.goto(link);
      await press(fromMail, 'Sign in');
      await sees(fromMail, 'Nothing is waiting');
      expect(fromMail.url()).toBe(`${assay.url}/#/retests`);
      await sees(page, 'Nothing is waiting');

      await press(scanner, 'Sign in');
      await sees(scanner, 'This link no longer works');
      await checkView(scanner, 'spent-link');

      const key = await keyOf(page);
      expect(await statusOf(key)).toBe(200);
      await press(fromMail, 'Sign out');
      await button(page, 'Mail me a link').waitFor();
      expect([await statusOf(key), await keyOf(page)]).toEqual([401, undefined]);
    });

    test("an invitation's lasting key is shown once to whoever asks for it, and the browser holds another", async () => {
      const { email } = await assay.make.user('manager');
      const page = await visit(lastLinkTo(email));
      await page.getByLabel('Also give me an API key').check();
      await press(page, 'Accept invitation');
      const lasting = await page.locator('.secret code').textContent();
      await checkView(page, 'invitation-key');
      await press(page, 'Continue');
      await sees(page, 'No projects yet');
      await checkView(page, 'no-projects');

      expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(lasting);
      await press(page, 'Sign out');
      await button(page, 'Mail me a link').waitFor();
      expect(await statusOf(lasting)).toBe(200);
    });

    test('a user makes and revokes keys, and signing out leaves a pasted key working', async () => {
      const { api } = await assay.make.user('pentester');
      const page = await visitAs(api, '/');
      expect(await keyOf(page)).toBeUndefined();
      await follow(page, 'Account');
      await press(page, 'New key');
      await field(page, 'Name').fill('Nightly export');
      await field(page, 'Read-only').check();
      await checkView(page, 'new-key');
      await confirm(page, 'Create key');
      const made = await page.locator('.secret code').textContent();
      await checkView(page, 'keys');
      expect((await dataOf(assay.as(made).get('/me'))).key.read_only).toBe(true);

      await press(page, 'Revoke Nightly export');
      await confirm(page, 'Revoke');
      await press(page, 'Sign out');
      await button(page, 'Mail me a link').waitFor();
      expect([await statusOf(made), await statusOf(api.key)]).toEqual([401, 200]);

      await press(page, 'Use an API key instead');
      await field(page, 'API key').fill(made);
      await press(page, 'Sign in');
      await sees(page, 'That key is not valid.');
      await checkView(page, 'refused-key');
    });
  });
}
