import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import type { Page } from 'playwright-core';

const require = createRequire(import.meta.url);
const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 740 };

/** Between them, these two cover both layouts and both themes. */
const CHECKED = [
  ['phone', PHONE, 'dark'],
  ['desktop', DESKTOP, 'light'],
];
const ONLY_PICTURED = [
  ['phone', PHONE, 'light'],
  ['desktop', DESKTOP, 'dark'],
];

/** The markup is the same on a phone, so only the rules that depend on size and colour are run again. */
const RULES_OF_LOOKS = ['color-contrast', 'link-in-text-block', 'scrollable-region-focusable', 'target-size'];

/** Fails on any finding of axe's, or a page wider than its screen. With ASSAY_SCREENSHOTS it saves pictures there. */
export async function checkView(page: Page, name: string) {
  const folder = process.env.ASSAY_SCREENSHOTS;
  await page.locator('.skeleton, [aria-busy=true]').first().waitFor({ state: 'detached' });
  const fullPage = (await page.getByRole('dialog').count()) === 0;
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(AXE);

  for (const [device, size, colorScheme] of folder ? [...ONLY_PICTURED, ...CHECKED] : CHECKED) {
    await Promise.all([page.setViewportSize(size), page.emulateMedia({ colorScheme })]);
    if (folder) await page.screenshot({ path: join(folder, `${name}-${device}-${colorScheme}.png`), fullPage });
    const faults = await page.evaluate(faultsOfPage, device === 'phone' ? RULES_OF_LOOKS : undefined);
    expect({ name, device, faults }).toEqual({ name, device, faults: [] });
  }
}

async function faultsOfPage(runOnly?: string[]) {
  // A bar that follows the scrolling always covers part of something, which axe would then call too small to hit.
  const bars = [...document.querySelectorAll('body *')].filter((one) => getComputedStyle(one).position === 'sticky');
  for (const bar of bars) bar.style.position = 'static';
  const { violations } = await axe.run({ runOnly, preload: false, resultTypes: ['violations'] });
  for (const bar of bars) bar.style.position = '';
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [...faults, 'The page scrolls sideways.'] : faults;
}
