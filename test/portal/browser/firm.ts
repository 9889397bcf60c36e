import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { button, confirm, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeFirm({ assay, visitAs }: World) {
  const { admin, make } = assay;

  describe('an admin', () => {
    test('invites a colleague, changes their role, gives them a key and removes them', async () => {
      const page = await visitAs(admin, '/');
      await follow(page, 'Firm');
      await press(page, 'Invite a colleague');
      await field(page, 'Name').fill('Ada Example');
      await field(page, 'E-mail address').fill('ada@example.com');
      await checkView(page, 'invite-colleague');
      await confirm(page, 'Send invitation');
      await page.getByRole('link', { name: 'Ada Example' }).waitFor();
      await checkView(page, 'staff');

      await follow(page, 'Ada Example');
      await press(page, 'Edit');
      await field(page, 'Role').selectOption('Manager');
      await confirm(page, 'Save');
      await press(page, 'New key');
      await field(page, 'Name').fill('Laptop');
      await confirm(page, 'Create key');
      const hers = assay.as(await page.locator('.secret code').textContent());
      await button(page, 'Revoke Laptop').waitFor();
      await checkView(page, 'user');
      expect(await dataOf(hers.get('/me'))).toMatchObject({ email: 'ada@example.com', type: 'manager' });

      await press(page, 'Remove');
      await checkView(page, 'remove-user');
      await confirm(page, 'Remove');
      await sees(page, 'Ada Example is removed');
      expect((await hers.get('/me')).status).toBe(401);
    });

    test('revokes the keys that a leaver made for others, as they leave or afterwards', async () => {
      const [first, second, tester] = await Promise.all(['admin', 'admin', 'pentester'].map((type) => make.user(type)));
      const keyBy = async ({ api }, name) =>
        assay.as((await dataOf(api.post('/api-keys', { name, user_id: tester.id }), 201)).key);
      const [pipeline, scanner] = await Promise.all([keyBy(first, 'Pipeline'), keyBy(second, 'Scanner')]);
      const offspring = assay.as((await dataOf(scanner.post('/api-keys', { name: 'Offspring' }), 201)).key);
      const statuses = () =>
        Promise.all([pipeline, scanner, offspring, tester.api].map(async (api) => (await api.get('/me')).status));

      const page = await visitAs(admin, `/#/firm/people/${first.id}`);
      await press(page, 'Remove');
      await sees(page, `They may have kept a copy: Pipeline (${tester.name}).`);
      await checkView(page, 'remove-leaver');
      await confirm(page, 'Remove');
      expect(await statuses()).toEqual([401, 200, 200, 200]);

      await page.goto(`/#/firm/people/${second.id}`);
      await press(page, 'Remove');
      await field(page, 'Also revoke 1 key that they made for others').uncheck();
      await confirm(page, 'Remove');
      await page.goBack();
      await sees(page, 'User not found');
      await press(page, 'Revoke Scanner');
      await field(page, 'Also revoke the keys that were made with it').check();
      await checkView(page, 'revoke-key');
      await confirm(page, 'Revoke');
      await sees(page, 'Revoked 2 keys.');
      expect(await statuses()).toEqual([401, 401, 401, 200]);
    });

    test("limits a portal user to one team's projects", async () => {
      const { client, team } = await make.engagement();
      const page = await visitAs(admin, `/#/firm/people/${client.id}`);
      await press(page, 'Edit');
      await field(page, "Sees all of their company's projects").uncheck();
      await field(page, team.name).check();
      await confirm(page, 'Save');
      expect((await dataOf(admin.get(`/users/${client.id}`))).team_ids).toEqual([team.id]);
    });

    test('makes a team with a lead, and cannot delete it while it has a project', async () => {
      const manager = await make.user('manager');
      const page = await visitAs(admin, '/#/firm/teams');
      await press(page, 'New team');
      await field(page, 'Name').fill('Hardware');
      await field(page, 'Description').fill('Devices, firmware and radio.');
      await confirm(page, 'Create team');
      await press(page, 'Add a member');
      await field(page, 'Who').selectOption(String(manager.id));
      await confirm(page, 'Add');
      await press(page, `Make lead: ${manager.name}`);
      await button(page, `Make member: ${manager.name}`).waitFor();
      const [team] = await dataOf(manager.api.get('/teams/my'));
      expect(team).toMatchObject({ name: 'Hardware', role: 'team_lead' });

      const project = await make.project({ name: 'Door lock test', team_id: team.id });
      await page.reload();
      await sees(page, 'Door lock test');
      await checkView(page, 'team');
      await press(page, 'Delete team');
      await press(page, 'Delete');
      await page.getByRole('dialog').getByRole('alert').waitFor();
      await dataOf(admin.patch(`/projects/${project.uuid}`, { team_id: null }));
      await confirm(page, 'Delete');
      await sees(page, 'Hardware is deleted.');
      await checkView(page, 'teams');
    });

    test('adds to a list and renames the entry, and finds both in the audit log', async () => {
      const { api, id, name } = await make.user('admin');
      const page = await visitAs(api, '/#/firm/lists');
      await press(page, 'Add industry');
      await field(page, 'Name').fill('Shiping');
      await confirm(page, 'Save');
      await press(page, 'Rename Shiping');
      await field(page, 'Name').fill('Shipping');
      await confirm(page, 'Save');
      await button(page, 'Rename Shipping').waitFor();
      await checkView(page, 'lists');

      await Promise.all(Array.from({ length: 50 }, () => admin.get('/templates/vulnerabilities/export?search=none')));
      await follow(page, 'Audit log');
      await press(page, 'Older');
      await sees(page, 'Industry created');
      await checkView(page, 'audit-log');
      await field(page, 'User').selectOption({ label: name });
      await page.waitForURL(`**/audit-log?user_id=${id}`);
      await page.locator('table[aria-busy=false]').waitFor();
      expect(await page.locator('td[data-kind=title]').allTextContents()).toEqual([
        'Industry updated',
        'Industry created',
      ]);

      const company = await dataOf(api.post('/clients', { company_name: 'Named in the log' }), 201);
      await page.reload();
      await page.locator('td', { hasText: 'Client created' }).getByText(company.company_name).waitFor();
    });

    test('erases a finding only after typing the word', async () => {
      const project = await make.project();
      const { uuid } = await make.finding(project);
      const page = await visitAs(admin, `/#/findings/${uuid}`);
      await press(page, 'Erase this finding');
      await field(page, 'Confirmation').fill('yes');
      await press(page, 'Erase for good');
      await sees(page, 'Nothing was erased.');
      expect((await admin.get(`/findings/${uuid}`)).status).toBe(200);
      await field(page, 'Confirmation').fill('erase');
      await confirm(page, 'Erase for good');
      expect((await admin.post(`/findings/${uuid}/restore`)).status).toBe(404);
    });

    test('is offered no write on these pages with a read-only key', async () => {
      const { company, team, pentester } = await make.engagement();
      const page = await visitAs(await make.key(await dataOf(admin.get('/me')), { read_only: true }), '/');
      const shown = {
        [`/clients/${company.id}`]: 'Portal users',
        [`/firm/teams/${team.id}`]: 'Members',
        [`/firm/people/${pentester.id}`]: 'Never expires',
        '/firm/lists': 'Industries',
      };
      for (const [path, text] of Object.entries(shown)) {
        await page.goto(`/#${path}`);
        await sees(page, text);
        await page.locator('.skeleton').first().waitFor({ state: 'detached' });
        expect([path, await page.locator('main .button').allTextContents()]).toEqual([path, []]);
      }
    });
  });

  test('a page whose script does not arrive says so, and can be tried again', async () => {
    const page = await visitAs(admin, '/');
    await page.route('**/staff-page-*.js', (route) => route.abort(), { times: 1 });
    await follow(page, 'Firm');
    await sees(page, 'could not be fetched');
    await press(page, 'Try again');
    await button(page, 'Invite a colleague').waitFor();
  });
}
