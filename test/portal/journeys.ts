import { readdirSync } from 'node:fs';
import { test } from '@jest/globals';
import { bundlePortal } from '../../lib/portal-bundle.ts';
import { findChromium } from './browser/find-chromium.ts';

/** Every file in `browser/`, or those that ASSAY_BROWSER_TESTS names, such as `editing,safety`. */
function browserFiles(): string[] {
  const named = process.env.ASSAY_BROWSER_TESTS?.split(',').map((name) => `${name}.ts`);
  return named ?? readdirSync(new URL('browser', import.meta.url)).filter((file) => file.endsWith('.ts'));
}

/**
 * Declares half of the browser tests, so that two processes can share them. Each half has one instance and one
 * browser, which take longer to start than most journeys take to run.
 */
export async function describeJourneys(half: 1 | 2): Promise<void> {
  const chromium = findChromium();
  if (!chromium && process.env.ASSAY_REQUIRE_BROWSER === '1') {
    throw new Error('ASSAY_REQUIRE_BROWSER is set, but there is no Chromium on PATH or at ASSAY_CHROMIUM.');
  }
  if (!chromium) return test.todo('the browser tests need Chromium on PATH or at ASSAY_CHROMIUM');

  const modules = [];
  for (const file of browserFiles()) modules.push(await import(`./browser/${file}`));
  const journeys = modules
    .flatMap((module) => Object.entries(module))
    .filter(([name]) => name.startsWith('describe'))
    .filter((_, index) => index % 2 === half - 1);
  if (journeys.length === 0) return test.todo('ASSAY_BROWSER_TESTS names none of this half');

  const { startWorld } = await import('./browser/world.ts');
  const world = await startWorld(chromium, bundlePortal());
  for (const [, describeTests] of journeys) describeTests(world);
}
