import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { button, confirm, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeClientsAndProjects({ assay, visitAs, startEmptyInstance }: World) {
  const { admin, make } = assay;

  describe('clients', () => {
    test('a manager adds and corrects one, invites and removes its user, and deletes it', async () => {
      const manager = await make.user('manager');
      const page = await visitAs(manager.api, '/#/clients');
      await press(page, 'New client');
      await field(page, 'Company name').fill('Quayside Logistics');
      await field(page, 'Website').fill('quayside');
      await press(page, 'Add client');
      await sees(page, 'Website must be an http or https URL.');
      await page.locator('[name=website]:focus').waitFor();
      await field(page, 'Website').fill('https://quayside.example.com');
      await confirm(page, 'Add client');
      await sees(page, 'Nobody at this client can sign in yet.');
      const path = new URL(page.url()).hash.slice(1);

      await press(page, 'Edit client');
      await dataOf(admin.patch(path, { country: 'Norway' }));
      await field(page, 'City').fill('Bergen');
      await confirm(page, 'Save');
      await sees(page, /Bergen\s+Norway/);

      await press(page, 'Invite a user');
      await field(page, 'Name').fill('Kim Example');
      await field(page, 'E-mail address').fill('kim@quayside.example.com');
      await checkView(page, 'invite-user');
      await confirm(page, 'Send invitation');
      await press(page, 'Invite again: Kim Example');
      await sees(page, 'A new invitation is on its way');
      expect(assay.tokensFor('kim@quayside.example.com')).toHaveLength(2);
      expect(await button(page, 'Erase client').count()).toBe(0);
      await press(page, 'Remove Kim Example');
      await confirm(page, 'Remove');
      await sees(page, 'Nobody at this client can sign in yet.');

      await follow(page, 'New project');
      await sees(page, 'You are not in a team yet');
      await page.goBack();
      await press(page, 'Delete client');
      await confirm(page, 'Delete');
      await sees(page, 'Quayside Logistics is deleted.');
      await checkView(page, 'clients');
      expect((await admin.get(path)).status).toBe(404);
    });

    test('erasure takes the exact name, also for a client that was deleted earlier', async () => {
      const company = await make.company({
        company_name: 'Gone Ltd',
        city: 'Leeds',
        contact_person_name: 'Sam Example',
      });
      const project = await make.project({ name: 'Last test', client_id: company.id, status: 'archived' });
      await Promise.all([make.finding(project), make.user('client', company)]);
      const page = await visitAs(admin, `/#/clients/${company.id}`);
      await sees(page, 'Last test');
      await checkView(page, 'client');
      await press(page, 'Erase client');
      await field(page, 'Company name').fill('gone');
      await press(page, 'Erase for good');
      await sees(page, 'Nothing was erased.');
      await checkView(page, 'erase-client');

      await dataOf(admin.delete(`/clients/${company.id}`));
      await page.goto('/#/firm/audit-log');
      await page.locator(`a[href="#/clients/${company.id}"]`, { hasText: 'Client deleted' }).click();
      await sees(page, 'Client not found');
      await press(page, 'Erase client');
      await field(page, 'Company name').fill('Gone Ltd');
      await confirm(page, 'Erase for good');
      await sees(page, 'Gone Ltd is erased: 1 project, 1 finding, 0 files');
      expect((await admin.get(`/projects/${project.uuid}`)).status).toBe(404);
    });

    test('an invitation that cannot be mailed is shown, to be passed on', async () => {
      const { url, adminKey } = await startEmptyInstance({ mail: false });
      const page = await visitAs({ key: adminKey }, `${url}/#/firm/people`);
      await press(page, 'Invite a colleague');
      await field(page, 'Name').fill('Noor Example');
      await field(page, 'E-mail address').fill('noor@example.com');
      await press(page, 'Send invitation');
      const link = await page.locator('.secret code').textContent();
      await checkView(page, 'unmailed-invitation');
      await page.goto(link);
      await press(page, 'Accept invitation');
      await page.getByRole('banner').getByText('Noor Example').waitFor();
    });
  });

  describe('projects', () => {
    test("an edit outlives a reload, keeps a colleague's changes, and asks about a field that both changed", async () => {
      const { project, manager } = await make.engagement({
        name: 'Depot test',
        scope: { out_of_scope: ['pay.example.com'] },
      });
      const path = `/projects/${project.uuid}`;
      const page = await visitAs(manager.api, `/#${path}`);
      await follow(page, 'Edit project');
      await field(page, 'Executive summary').fill('Mine.');
      await field(page, 'In scope').fill('depot.example.com');
      await field(page, 'Visible to the client').uncheck();
      await field(page, 'Starts').fill('2030-05-02');
      await field(page, 'Ends').fill('2030-05-01');
      await page.reload();
      await press(page, 'Save project');
      await sees(page, 'Ends must not be before');
      await field(page, 'Ends').fill('2030-05-09');

      await dataOf(admin.patch(path, { executive_summary: 'Theirs.', name: 'Depot network test' }));
      await press(page, 'Save project');
      await sees(page, 'Executive summary was changed while you were editing');
      await checkView(page, 'project-clash');
      expect((await dataOf(admin.get(path))).executive_summary).toBe('Theirs.');
      await press(page, 'Keep mine');
      await press(page, 'Save project');
      await sees(page, 'Hidden from client');
      expect(await dataOf(admin.get(path))).toMatchObject({
        name: 'Depot network test',
        executive_summary: 'Mine.',
        scope: { in_scope: ['depot.example.com'], out_of_scope: ['pay.example.com'] },
        end_date: '2030-05-09',
      });
    });

    test('a manager staffs one, its tester sets its status, and it is deleted and restored', async () => {
      const { project, manager } = await make.engagement({ name: 'Kiosk test' });
      const tester = await make.user('pentester');
      const summary = `/#/projects/${project.uuid}/summary`;
      const page = await visitAs(manager.api, summary);
      await press(page, 'Assign a tester');
      await field(page, 'Who').selectOption(String(tester.id));
      await checkView(page, 'assign-tester');
      await confirm(page, 'Assign');
      await press(page, `Take ${tester.name} off`);
      await press(page, 'Undo');
      await button(page, `Take ${tester.name} off`).waitFor();
      await checkView(page, 'project-summary');

      const testers = await visitAs(tester.api, summary);
      await press(testers, 'Change status');
      expect(await testers.getByRole('option').allTextContents()).not.toContain('Archived');
      await field(testers, 'Status').selectOption('Completed');
      await confirm(testers, 'Save');
      await testers.locator('.badge', { hasText: 'Completed' }).waitFor();
      expect(await testers.getByText(/^(Edit project|Firm)$/).count()).toBe(0);

      await follow(page, 'Edit project');
      await press(page, 'Delete project');
      await confirm(page, 'Delete');
      await follow(page, 'Deleted projects');
      await button(page, 'Restore Kiosk test').waitFor();
      await checkView(page, 'deleted-projects');
      await press(page, 'Restore Kiosk test');
      await page.getByRole('heading', { name: 'Kiosk test' }).waitFor();
      expect((await tester.api.get(`/projects/${project.uuid}`)).status).toBe(200);
    });

    test('a bad value in the address of their list is dropped, and the rest kept', async () => {
      await make.project({ name: 'Tram test' });
      const page = await visitAs(admin, '/#/projects?search=Tram&status=soon&page=x');
      await sees(page, 'Tram test');
      expect(new URL(page.url()).hash).toBe('#/projects?search=Tram');
    });

    test('one whose answer is lost is made once, and such an edit is known as my own', async () => {
      const page = await visitAs(admin, '/#/projects/new');
      await field(page, 'Name').fill('Made once');
      await page.route('**/api/v1/projects', (route) => route.fetch().then(() => route.abort()), { times: 1 });
      await press(page, 'Create project');
      await page.getByRole('alert').waitFor();
      await page.reload();
      await press(page, 'Create project');
      await sees(page, 'Project created.');
      expect(await dataOf(admin.get('/projects?search=Made once'))).toHaveLength(1);

      await follow(page, 'Edit project');
      await field(page, 'Name').fill('Renamed');
      await page.route('**/api/v1/projects/*', (route) =>
        route.request().method() === 'GET' ? route.continue() : route.fetch().then(() => route.abort()),
      );
      await press(page, 'Save project');
      await page.getByRole('alert').waitFor();
      await page.unrouteAll();
      await field(page, 'Name').fill('Renamed again');
      await press(page, 'Save project');
      await page.getByRole('heading', { name: 'Renamed again' }).waitFor();
    });
  });
}
