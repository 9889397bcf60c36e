import { afterAll, afterEach, expect } from '@jest/globals';
import { type BrowserContext, chromium } from 'playwright-core';
import { fillDemo } from '../../../lib/demo/fill-demo.ts';
import { dataOf } from '../../support/builders.ts';
import { instanceForFile, startTestInstance, type TestInstance } from '../../support/instance.ts';

/** These either call out, or draw an address bar that nobody sees, at a second of CPU time for each window. */
const UNWANTED_FEATURES = [
  'AimEnabled',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'SpareRendererForSitePerProcess',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
];

/** Chromium calls its maker unless told not to. No name resolves at all, whatever a page may ask for. */
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  `--disable-features=${UNWANTED_FEATURES.join(',')}`,
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

const originsOf = ({ url, environment }: TestInstance) => [url, environment.AWS_ENDPOINT_URL_S3];

const linksMailedBy =
  ({ mailsTo }: TestInstance) =>
  (email: string) =>
    mailsTo(email)
      .flatMap(({ text }) => text.match(/http\S+asyt_\w+/) ?? [])
      .at(-1);

export type World = Awaited<ReturnType<typeof startWorld>>;

/** The demo in a real browser. Every test fails on a script error, a breach of the CSP or a request to a third party. */
export async function startWorld(executablePath: string, staticDirectory: string) {
  const assay = await instanceForFile({ staticDirectory });
  const [browser] = await Promise.all([
    chromium.launch({ executablePath, args: FLAGS }),
    fillDemo(assay.url, assay.admin.key),
  ]);
  afterAll(() => browser.close());
  // Or each finding that a test makes would get one of the demo's due dates.
  await dataOf(assay.admin.patch('/settings', { sla_days: null }));

  const ownOrigins = originsOf(assay);
  const passing: TestInstance[] = [];
  const incidents: string[] = [];
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    await Promise.all(passing.splice(0).map((instance) => instance.stop()));
    expect([...new Set(incidents.splice(0))]).toEqual([]);
  });

  async function watch(context: BrowserContext) {
    context.on('weberror', (error) => incidents.push(`Error: ${error.error().message}`));
    context.on('dialog', (dialog) => {
      // The question about unsaved text. A test that expects it listens for it too.
      if (dialog.type() === 'beforeunload') return void dialog.accept();
      incidents.push(`Dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    context.on('request', (request) => {
      if (!ownOrigins.includes(new URL(request.url()).origin)) incidents.push(`Third party: ${request.url()}`);
    });
    await context.exposeFunction('reportViolation', (what: string) => incidents.push(`CSP: ${what}`));
    await context.addInitScript(() => {
      addEventListener('securitypolicyviolation', (event) =>
        reportViolation(`${event.violatedDirective} ${event.blockedURI}`),
      );
    });
  }

  /** A browser that has never been here. `address` is whole, or follows the origin. */
  async function visit(address: string, timezoneId = 'UTC') {
    const context = await browser.newContext({ baseURL: assay.url, locale: 'en-GB', timezoneId });
    context.setDefaultTimeout(20_000);
    await watch(context);
    const page = await context.newPage();
    await page.goto(address);
    return page;
  }

  async function visitAs({ key }: { key?: string }, address: string, timezoneId?: string) {
    const page = await visit(address, timezoneId);
    await page.getByRole('button', { name: 'Use an API key instead' }).click();
    await page.getByLabel('API key').fill(key);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Sign out' }).waitFor();
    return page;
  }

  /** An instance with nothing but its admin, until the test ends. */
  async function startEmptyInstance(options: { mail?: boolean } = {}) {
    const empty = await startTestInstance({ staticDirectory, ...options });
    passing.push(empty);
    ownOrigins.push(...originsOf(empty));
    return { url: empty.url, adminKey: empty.admin.key, lastLinkTo: linksMailedBy(empty) };
  }

  const allowOrigin = (origin: string) => ownOrigins.push(origin);

  return { assay, incidents, allowOrigin, visit, visitAs, startEmptyInstance, lastLinkTo: linksMailedBy(assay) };
}
