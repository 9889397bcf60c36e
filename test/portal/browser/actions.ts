import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';

// Controls are found by role and name, as someone with a screen reader finds them.

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

export const press = (page: Page, name: string | RegExp) => button(page, name).click();

export const follow = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).click();

export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });

export const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

const MOST_TABS = 60;

/** Presses Tab until the control with this text has the focus, and then Enter. */
export async function tabTo(page: Page, text: string) {
  await page.locator('a, button').getByText(text, { exact: true }).waitFor();
  for (let presses = 0; presses < MOST_TABS; presses += 1) {
    await page.keyboard.press('Tab');
    if ((await page.evaluate(() => document.activeElement.textContent)) === text) return page.keyboard.press('Enter');
  }
  throw new Error(`The Tab key does not reach "${text}".`);
}

/** Submits the open dialog, and waits for it to succeed. */
export async function confirm(page: Page, name: string) {
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name, exact: true }).click();
  await dialog.waitFor({ state: 'detached' });
}

export async function download(page: Page, name: string | RegExp) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

export function chooseFile(page: Page, name: string, content: string | Buffer) {
  return page.locator('input[type=file]').setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
}

export async function dropFile(page: Page, name: string, content: string) {
  const dataTransfer = await page.evaluateHandle(
    ([filename, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], filename));
      return transfer;
    },
    [name, content],
  );
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
}

export const listedTitles = (page: Page) => page.locator('td.title a').allTextContents();

/** The key that the portal holds for every tab. */
export const keyOf = (page: Page) => page.evaluate(() => JSON.parse(localStorage.getItem('assay.session'))?.key);
