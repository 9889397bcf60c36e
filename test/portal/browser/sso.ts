import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { person } from '../../support/samples.ts';
import { providerFor } from '../../support/sso.ts';
import { button, confirm, field, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeSso({ assay, allowOrigin, lastLinkTo, visit, visitAs }: World) {
  const { admin, make } = assay;

  async function withProvider(run) {
    const provider = await providerFor(assay);
    allowOrigin(provider.settings.issuer);
    await run(provider).finally(() => admin.delete('/settings/sso'));
  }

  async function signInAtProvider(page, account) {
    await field(page, 'Account').fill(account);
    await press(page, 'Continue');
  }

  describe('single sign-on', () => {
    test('an admin sets it up, tries it, requires it and turns it off', () =>
      withProvider(async ({ settings, account }) => {
        const owner = await make.user('admin');
        const page = await visitAs(owner.api, '/#/firm/settings');
        await press(page, 'Change: Single sign-on');
        await field(page, 'Issuer').fill(`${settings.issuer}/wrong`);
        await field(page, 'Client id').fill(settings.client_id);
        await field(page, 'Client secret').fill(settings.client_secret);
        await press(page, 'Save');
        await sees(page, 'The issuer could not be discovered');
        await checkView(page, 'sso-dialog');
        await field(page, 'Issuer').fill(settings.issuer);
        await confirm(page, 'Save');

        await press(page, 'Try signing in');
        await signInAtProvider(page, account({ email: owner.email }));
        await press(page, 'Change: Single sign-on');
        expect(await dataOf(owner.api.get('/api-keys'))).toContainEqual(
          expect.objectContaining({ name: 'Single sign-on' }),
        );
        await field(page, 'Staff must use it').check();
        await confirm(page, 'Save');
        await sees(page, 'Staff must sign in through the provider');
        await checkView(page, 'sso-settings');

        await press(page, 'Turn off');
        await confirm(page, 'Turn off');
        await sees(page, 'Staff sign in with a mailed link.');
      }));

    test('a tester cancels, tries again, and arrives where they were heading', () =>
      withProvider(async ({ use, account }) => {
        const [{ project, pentester }] = await Promise.all([make.engagement(), use()]);
        const address = `/#/projects/${project.uuid}`;
        const page = await visit(address);
        await button(page, 'Staff: use single sign-on').waitFor();
        await checkView(page, 'sso-sign-in');
        await press(page, 'Staff: use single sign-on');
        await page.getByRole('link', { name: 'Cancel' }).click();
        await sees(page, 'The sign-in was cancelled');
        await checkView(page, 'sso-failed');

        await press(page, 'Try again');
        await signInAtProvider(page, account({ email: pentester.email }));
        await page.getByRole('heading', { name: project.name }).waitFor();
        expect(page.url()).toBe(assay.url + address);
      }));

    test("where it is required, an invitation leads to the provider, and another's callback signs nobody in", () =>
      withProvider(async ({ use, account, comeBack }) => {
        await use({ required: true });
        const { email } = await dataOf(admin.post('/users', { ...person(), type: 'pentester' }), 201);
        const page = await visit((await comeBack(account({ email }))).callback_url);
        await sees(page, 'This sign-in did not begin in this tab');
        await press(page, 'Go back');

        await page.goto(lastLinkTo(email));
        await press(page, 'Accept invitation');
        await press(page, 'Continue to sign-on');
        await signInAtProvider(page, account({ email }));
        await button(page, 'Sign out').waitFor();
      }));
  });
}
