import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { PEOPLE, PORTAL_TEST } from '../../../lib/demo/engagement.ts';
import { WRITE_UPS } from '../../../lib/demo/write-ups.ts';
import { dataOf } from '../../support/builders.ts';
import { button, confirm, download, field, follow, keyOf, listedTitles, press, sees, tabTo } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

const { sqlInjection, invoiceAccess, requestForgery, openRedirect } = WRITE_UPS;

export function describeClientJourney({ assay, visit, visitAs, lastLinkTo }: World) {
  describe("the demo's client", () => {
    test('accepts the invitation, reads the findings, asks for a retest and takes the report', async () => {
      const page = await visit(lastLinkTo(PEOPLE.client.email));
      await sees(page, 'You are invited');
      await checkView(page, 'invitation');
      await press(page, 'Accept invitation');
      await sees(page, '5 open, 1 critical');
      await checkView(page, 'client-overview');
      expect(await page.locator('.project-card h3').allTextContents()).toEqual([
        PORTAL_TEST.name,
        'Driver app API test',
      ]);

      const client = assay.as(await keyOf(page));
      const keys = await dataOf(client.get('/api-keys'));
      const hoursLeft = keys.map(({ expires_at }) => Math.round((Date.parse(expires_at) - Date.now()) / 3_600_000));
      expect(hoursLeft).toEqual([12]);

      await follow(page, PORTAL_TEST.name);
      await button(page, 'Critical 2').waitFor();
      await sees(page, '40% fixed');
      await checkView(page, 'client-findings');
      await press(page, 'All');
      await page.locator('td.title a').nth(9).waitFor();
      expect(await listedTitles(page)).toHaveLength(10);
      expect(await listedTitles(page)).not.toContain(openRedirect.title);
      expect(await page.getByRole('link', { name: /Import|New finding/ }).count()).toBe(0);

      await press(page, 'Critical 2');
      await sees(page, '2 results');
      expect(await listedTitles(page)).toEqual([sqlInjection.title, invoiceAccess.title]);
      await press(page, 'Export');
      await sees(page, 'Export 2 findings');
      await field(page, 'Format').selectOption('csv');
      const csv = String((await download(page, 'Download')).bytes);
      expect([csv.includes(sqlInjection.title), csv.includes(requestForgery.title)]).toEqual([true, false]);

      await page.getByRole('searchbox').fill('webhook');
      await sees(page, 'No finding matches');
      await press(page, 'Show all findings');
      await field(page, 'Overdue').check();
      await sees(page, '1 result');
      await follow(page, requestForgery.title);
      await press(page, 'Ask for a retest');
      await field(page, 'Note').fill('Webhooks now go through the proxy.');
      await checkView(page, 'ask-for-retest');
      await confirm(page, 'Send request');
      await sees(page, 'Waiting for the testers');
      expect((await dataOf(client.get('/retests'))).at(-1).note).toBe('Webhooks now go through the proxy.');

      await follow(page, PORTAL_TEST.name);
      await field(page, 'Overdue').uncheck();
      await follow(page, sqlInjection.title);
      await page.getByRole('img', { name: /error page/ }).evaluate((image) => image.decode());
      await field(page, 'Add a comment').fill('The page is **offline** now.');
      await press(page, 'Post comment');
      await page.locator('.comments strong', { hasText: 'offline' }).waitFor();
      await checkView(page, 'client-finding');
      expect(await page.getByText('Phoned the security lead').count()).toBe(0);
      expect(await download(page, 'Download database-error.png')).toEqual({
        name: 'database-error.png',
        bytes: readFileSync('lib/demo/files/database-error.png'),
      });

      await follow(page, PORTAL_TEST.name);
      await follow(page, 'Summary');
      await sees(page, 'Out of scope');
      await checkView(page, 'summary');
      await follow(page, 'Reports');
      expect(String((await download(page, 'Download')).bytes)).toMatch(/^%PDF-/);
      await checkView(page, 'client-reports');

      const [draft] = await dataOf(assay.admin.get('/findings?search=next&status=draft'));
      await page.goto(`/#/findings/${draft.uuid}`);
      await sees(page, 'is not shared with you');
      await checkView(page, 'not-found');
    });
  });

  describe('any user', () => {
    test('gets from their projects to a dialog and back by keyboard alone', async () => {
      const page = await visitAs(assay.admin, `/#/projects?search=${PORTAL_TEST.name}`);
      await tabTo(page, PORTAL_TEST.name);
      await tabTo(page, invoiceAccess.title);
      await page.locator('h1:focus', { hasText: invoiceAccess.title }).waitFor();
      await tabTo(page, 'Ask for a retest');
      await page.locator('dialog textarea:focus').waitFor();
      await page.keyboard.press('Escape');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      expect(await page.locator(':focus').textContent()).toBe('Ask for a retest');
    });

    test('skips the top bar, and stays at the same address', async () => {
      const page = await visitAs(assay.admin, '/#/projects');
      await page.locator('h1:focus').waitFor();
      const skip = page.getByRole('link', { name: 'Skip to content' });
      expect((await skip.boundingBox()).y).toBeLessThan(0);
      await skip.focus();
      expect((await skip.boundingBox()).y).toBeGreaterThan(0);
      await page.keyboard.press('Enter');
      await page.locator('h1:focus').waitFor();
      expect(new URL(page.url()).hash).toBe('#/projects');
    });

    test('is offered no write with a read-only key', async () => {
      const key = await assay.make.key(await dataOf(assay.admin.get('/me')), { read_only: true });
      const [{ uuid }] = await dataOf(key.get('/findings?search=88104'));
      const page = await visitAs(key, `/#/findings/${uuid}/edit`);
      await Promise.all([sees(page, 'other-invoice.png'), sees(page, 'No comments yet.'), sees(page, 'now gives 404')]);
      const controls = page.locator('main :is(.button, input, textarea)');
      expect(
        await controls.evaluateAll((all) => all.map(({ ariaLabel, textContent }) => ariaLabel ?? textContent)),
      ).toEqual(['History', 'Download other-invoice.png']);
    });
  });
}
