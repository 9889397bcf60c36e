import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { confirm, field, follow, listedTitles, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

const CRITICAL = { impact: 'critical', probability: 'critical', status: 'done' };

const rowsOf = (page, name: string) =>
  page
    .getByRole('table', { name })
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map(({ cells }) => [...cells].map(({ textContent }) => textContent)));

export function describeOverview({ assay, visitAs }: World) {
  const { admin, make } = assay;

  /** One finding of each kind that the overview tells apart. */
  async function engagement() {
    const made = await make.engagement({ name: 'Mill test' });
    const finding = (title: string, fields: object) => make.finding(made.project, { title, ...CRITICAL, ...fields });
    const at = (port: number, ...endpoints: string[]) => endpoints.map((endpoint) => ({ endpoint, port }));
    const [accepted] = await Promise.all([
      finding('Accepted', { affected_hosts: at(25, 'mail.example.com') }),
      finding('Late', { due_date: '2020-01-01', affected_hosts: at(443, 'https://Mill.example.com/a') }),
      finding('Minor', { impact: 'low', probability: 'low', affected_hosts: at(22, 'mill.example.com') }),
      finding('Fixed', { remediation_stage: 'completed' }),
      finding('Draft', { status: 'draft', due_date: '2020-01-01' }),
    ]);
    await dataOf(made.client.api.put(`/findings/${accepted.uuid}/acceptance`, { reason: 'It goes next month.' }));
    return made;
  }

  describe('the overview', () => {
    test('counts for each client, and every number leads to just its findings', async () => {
      const { manager, client, company } = await engagement();
      const lists = {
        'Critical 1': ['Late'],
        '2 findings': ['Late', 'Minor'],
        'Overdue 1': ['Late'],
        'Risk accepted 1': ['Accepted'],
        'Fixed 1': ['Fixed'],
      };
      for (const user of [manager, client]) {
        const page = await visitAs(user.api, '/');
        await sees(page, 'Under a day');
        expect(await rowsOf(page, 'By client')).toEqual(
          user === client ? [] : [[company.company_name, '2 open, 1 critical', '1 overdue', '1', '1', 'Under a day']],
        );
        for (const [link, titles] of Object.entries(lists)) {
          await follow(page, link);
          await page.locator('td.title a').first().waitFor();
          expect([link, await listedTitles(page)]).toEqual([link, titles]);
          await page.goBack();
        }
      }
    });

    test("shows the demo's clients worst first, and one client's own charts", async () => {
      const page = await visitAs(admin, '/');
      await sees(page, 'By client');
      await Promise.all([sees(page, /reviews? waiting/), sees(page, /retests? waiting/)]);
      await checkView(page, 'overview');
      const names = (await rowsOf(page, 'By client')).map(([name]) => name);
      expect(names.filter((name) => name.startsWith('Example'))).toEqual([
        'Example Freight',
        'Example Energy',
        'Example Clinics',
      ]);
      await follow(page, 'Example Clinics');
      await page.getByRole('link', { name: 'Overdue 2' }).waitFor();
      await checkView(page, 'client-with-charts');
    });
  });

  test("a project's hosts lead to their findings, and its follow-up carries over what is open", async () => {
    const { manager, project } = await engagement();
    const page = await visitAs(manager.api, `/#/projects/${project.uuid}/hosts`);
    await sees(page, 'Ports 22, 443');
    await checkView(page, 'hosts');
    expect((await rowsOf(page, 'Hosts')).map((cells) => cells.slice(1))).toEqual([
      ['Critical', '2 open', '2 findings'],
      ['', 'None open', '1 finding'],
    ]);
    await follow(page, 'mail.example.com');
    await page.locator('td.title a').first().waitFor();
    expect(await listedTitles(page)).toEqual(['Accepted']);

    await follow(page, 'Summary');
    await press(page, 'Start a follow-up');
    await field(page, 'Name').fill('Mill retest');
    await checkView(page, 'follow-up');
    await confirm(page, 'Start follow-up');
    await sees(page, '“Mill retest” is ready, with 2 findings carried over.');
    await page.getByRole('link', { name: 'Late', exact: true }).waitFor();
    expect((await listedTitles(page)).sort()).toEqual(['Late', 'Minor']);
    await follow(page, 'Mill test');
    await page.getByRole('heading', { name: 'Mill test' }).waitFor();
  });
}
