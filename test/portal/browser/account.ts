import { describe, expect, test } from '@jest/globals';
import { Webhook } from 'standardwebhooks';
import { dataOf } from '../../support/builders.ts';
import { receiverForFile } from '../../support/receiver.ts';
import { confirm, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

const receiver = await receiverForFile();

export function describeAccount({ assay, visitAs }: World) {
  describe('a portal user', () => {
    test('makes a webhook, tests it, sends a delivery again after it was turned off, and deletes it', async () => {
      const { client, project } = await assay.make.engagement();
      const inbox = receiver.inbox();
      inbox.answer = (number) => (number === 1 ? 410 : 200);
      const page = await visitAs(client.api, '/#/account/webhooks');
      await press(page, 'New webhook');
      await field(page, 'URL').fill('hooks');
      await field(page, 'Projects').selectOption(project.name);
      await field(page, 'All events').uncheck();
      await field(page, 'A report has been published').check();
      expect(await field(page, 'A review has been requested').count()).toBe(0);
      await press(page, 'Create webhook');
      await sees(page, 'URL must be a URL that starts with https://');
      await checkView(page, 'new-webhook');
      await field(page, 'URL').fill(inbox.url);
      await confirm(page, 'Create webhook');
      const secret = await page.locator('.secret code').textContent();
      await checkView(page, 'webhooks');
      const [made] = await dataOf(client.api.get('/webhooks'));
      expect(made).toMatchObject({ events: ['report.published'], project_id: project.id });

      await follow(page, new URL(inbox.url).host);
      await press(page, 'Send a test');
      await sees(page, 'Mend the receiver');
      await checkView(page, 'webhook');
      await press(page, 'Turn on');
      await press(page, 'Send again');
      await sees(page, 'Answered 200 at attempt 2');
      const { body, headers } = inbox.requests[1];
      expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'ping' });

      await press(page, 'Delete');
      await confirm(page, 'Delete');
      await sees(page, 'None.');
    });

    test('chooses a daily digest', async () => {
      const { api } = await assay.make.user('client', await assay.make.company());
      const page = await visitAs(api, '/#/account/notifications');
      await field(page, 'Send mail').selectOption('In one digest a day');
      await press(page, 'Save');
      await sees(page, 'Your choice is saved');
      await checkView(page, 'notifications');
      expect((await dataOf(api.get('/me'))).notifications).toBe('daily');
    });
  });
}
