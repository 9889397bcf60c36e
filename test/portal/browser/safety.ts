import { describe, expect, test } from '@jest/globals';
import { listenOnLoopback } from '../../../lib/local/loopback.ts';
import { dataOf } from '../../support/builders.ts';
import { follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';

const hostileMarkdown = (thirdParty: string) =>
  [
    MARKUP,
    `<iframe src="${thirdParty}/frame"></iframe><style>@import "${thirdParty}/style";</style>`,
    `![pixel](${thirdParty}/pixel.png)`,
    '[one](javascript:alert(3)) [two](data:text/html,x) [three](#/sign-in/asyt_1_0) [advisory](https://example.com/a)',
    'W'.repeat(400),
  ].join('\n\n');

export function describeSafety({ assay, incidents, visit, visitAs }: World) {
  const { admin, make } = assay;

  describe('safety', () => {
    test('script in any field is shown as text, and no remote image is loaded', async () => {
      const contacts: unknown[] = [];
      const thirdParty = await listenOnLoopback((request, response) => {
        contacts.push(request.url);
        response.end();
      });
      try {
        const text = hostileMarkdown(thirdParty.url);
        const company = await make.company({ company_name: MARKUP });
        const project = await make.project({ name: MARKUP, client_id: company.id, executive_summary: text });
        const { uuid } = await make.finding(project, {
          title: MARKUP,
          description: text,
          poc: text,
          risks: text,
          remediation: text,
          http_excerpts: `**${MARKUP}**`,
          cvss: MARKUP,
          affected_hosts: [{ endpoint: 'javascript:alert(4)', protocol: MARKUP, description: MARKUP }],
          extra_fields: { [MARKUP]: { type: 'img', props: { src: thirdParty.url } } },
        });
        const path = `/findings/${uuid}`;
        await dataOf(admin.post(`${path}/comments`, { body: text }), 201);
        await dataOf(admin.post(`${path}/retests`, { note: text }), 201);
        const drawing = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(5)"/>';
        const options = { type: 'image/svg+xml', fields: { caption: MARKUP } };
        await dataOf(admin.upload(`${path}/evidence`, drawing, 'drawing.svg', options), 201);

        const page = await visitAs(admin, `/#/projects/${project.uuid}`);
        const liveElements = () => page.locator('main :is(img, script, iframe, style, [onerror])').count();
        await page.locator('td.title a').click();
        await page.locator('.comments').waitFor();
        await checkView(page, 'hostile-finding');
        expect(await page.locator('h1').textContent()).toBe(MARKUP);
        expect(await page.locator('article pre').textContent()).toBe(`**${MARKUP}**`);
        expect(await page.locator('.prose').getByText(MARKUP).count()).toBe(6);
        const targets = await page.locator('.columns a').evaluateAll((links) => links.map(({ href }) => href));
        expect([...new Set(targets)]).toEqual(['https://example.com/a']);
        expect(await liveElements()).toBe(0);

        await follow(page, 'Edit');
        await press(page, 'Preview Markdown: Description');
        await page.locator('.preview').getByText(MARKUP).waitFor();
        expect(await liveElements()).toBe(0);
        await page.goto(`/#/projects/${project.uuid}/summary`);
        await page.locator('.prose').getByText(MARKUP, { exact: true }).waitFor();
        expect([await liveElements(), contacts]).toEqual([0, []]);
      } finally {
        await thirdParty.stop();
      }
    });

    test('the browser refuses markup and inline style that did get through, and these tests notice', async () => {
      const page = await visit('/');
      const refusal = await page.evaluate(() => {
        document.body.setAttribute('style', 'display: none');
        return Promise.resolve('<b>')
          .then((markup) => document.body.insertAdjacentHTML('beforeend', markup))
          .catch(String);
      });
      await sees(page, 'There is no password.');
      expect(refusal).toContain('TrustedHTML');
      expect([...new Set(incidents.splice(0))]).toEqual([
        'CSP: style-src-attr inline',
        'CSP: require-trusted-types-for trusted-types-sink',
      ]);
    });

    test('a list that fails to load says so, and can be tried again', async () => {
      const page = await visitAs(admin, '/#/keys');
      await page.route('**/api/v1/projects?*', (route) => route.fulfill({ status: 504, body: '<html>' }), { times: 1 });
      await follow(page, 'Projects');
      await sees(page, 'This could not be loaded');
      expect(await page.getByRole('alert').textContent()).toContain('504');
      await checkView(page, 'load-error');
      await press(page, 'Try again');
      await page.locator('.project-card').first().waitFor();
    });

    test('the API reference is served from our own files, and can try a route', async () => {
      const page = await visit('/docs');
      await page.locator('#link-get-health').click();
      const [answer] = await Promise.all([page.waitForResponse('**/health'), press(page, 'TRY')]);
      expect([answer.url(), answer.status()]).toEqual([`${assay.url}/api/v1/health`, 200]);
      const folder = process.env.ASSAY_SCREENSHOTS;
      if (folder) await page.screenshot({ path: `${folder}/reference.png` });
    });
  });
}
