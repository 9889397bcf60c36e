import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { until } from '../../support/jobs.ts';
import { button, chooseFile, confirm, field, follow, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import { holdNext, loseNextAnswer } from './connection-faults.ts';
import type { World } from './world.ts';

const UNREACHABLE = 'The server could not be reached.';

export function describeSavingOnce({ assay, visitAs }: World) {
  const { admin, make } = assay;
  const countOf = async (path: string) => (await dataOf(admin.get(path))).length;

  describe('on a bad connection', () => {
    test('a finding, comment, file or report is made once, though its answer is lost and the page reloaded', async () => {
      const project = `/projects/${(await make.project()).uuid}`;
      const page = await visitAs(admin, `/#${project}/new`);

      async function twice(ending: string, prepare: () => Promise<unknown>, submit: string) {
        await loseNextAnswer(page, ending);
        await prepare();
        await press(page, submit);
        await sees(page, UNREACHABLE);
        await page.reload();
        await prepare();
        const answer = page.waitForResponse((one) => one.request().method() === 'POST' && one.url().endsWith(ending));
        await press(page, submit);
        expect((await answer).ok()).toBe(true);
      }

      await field(page, 'Impact').selectOption('High');
      await field(page, 'Probability').selectOption('High');
      await twice('/findings', () => field(page, 'Title').fill('Once only'), 'Save finding');
      await twice('/comments', () => field(page, 'Add a comment').fill('Once only'), 'Post internally');
      await twice('/evidence', () => chooseFile(page, 'proof.txt', 'Once only'), 'Attach');
      await page.goto(`/#${project}/reports`);
      await twice('/reports', () => press(page, 'Make a report'), 'Make report');
      await sees(page, 'The report is ready.');

      const [{ uuid }] = await dataOf(admin.get(`${project}/findings`));
      const lists = [
        `${project}/findings`,
        `/findings/${uuid}/comments`,
        `/findings/${uuid}/evidence`,
        `${project}/reports`,
      ];
      expect(await Promise.all(lists.map(countOf))).toEqual([1, 1, 1, 1]);
    });

    test('a large file, which gets a new id each time, is not imported twice unasked', async () => {
      const project = `/projects/${(await make.project()).uuid}`;
      const page = await visitAs(admin, `/#${project}/import`);
      const csv = `title,impact,probability,poc\n${`Large,low,low,${'x'.repeat(900_000)}\n`.repeat(5)}`;
      await chooseFile(page, 'large.csv', csv);
      await sees(page, 'This is a dry run.');
      await loseNextAnswer(page, '/import-csv?dry_run=false');
      await press(page, 'Import 5 findings');
      await sees(page, UNREACHABLE);
      await until(async () => (await countOf(`${project}/findings`)) === 5);

      await page.reload();
      await chooseFile(page, 'large.csv', csv);
      await press(page, 'Import 5 findings');
      await sees(page, 'Your earlier try with this file went through');
      expect(await countOf(`${project}/findings`)).toBe(5);
    });

    test('a text that was corrected after a lost answer is not saved beside the first unasked', async () => {
      const path = `/findings/${(await make.finding(await make.project())).uuid}`;
      const page = await visitAs(admin, `/#${path}`);
      await loseNextAnswer(page, '/comments');
      await field(page, 'Add a comment').fill('Frist');
      await press(page, 'Post internally');
      await sees(page, UNREACHABLE);

      await field(page, 'Add a comment').fill('First');
      await press(page, 'Post internally');
      await sees(page, 'Your earlier try was saved');
      await page.locator('.comments').getByText('Frist').waitFor();
      expect(await countOf(`${path}/comments`)).toBe(1);

      await press(page, 'Post internally');
      await page.locator('.comments').getByText('First').waitFor();
    });

    test('a save that hangs frees its form, and one that ends late leaves the user where they are', async () => {
      const path = `/findings/${(await make.finding(await make.project())).uuid}`;
      const page = await visitAs(admin, `/#${path}/edit`);
      await field(page, 'Description').fill('Slowly');
      await page.clock.install();
      const hung = await holdNext(page, 'PATCH', path);
      await press(page, 'Save finding');
      await hung.arrived;
      await page.clock.fastForward(31_000);
      await sees(page, 'The server did not answer in time.');

      const late = await holdNext(page, 'PATCH', path);
      await press(page, 'Save finding');
      await late.arrived;
      await follow(page, 'Retests');
      await late.release();
      await sees(page, 'Finding saved.');
      expect(page.url()).toBe(`${assay.url}/#/retests`);
    });

    test('a cancelled upload stops and says what was stored, and a cancelled report says that it went on', async () => {
      const project = await make.project();
      const path = `/findings/${(await make.finding(project)).uuid}`;
      const page = await visitAs(admin, `/#${path}`);
      const files = ['one.txt', 'two.txt', 'three.txt'].map((name) => ({
        name,
        mimeType: '',
        buffer: Buffer.from(name),
      }));
      const second = await holdNext(page, 'POST', '/evidence');
      const first = await holdNext(page, 'POST', '/evidence');
      await page.locator('input[type=file]').setInputFiles(files);
      await press(page, 'Attach');
      await first.release();
      await second.arrived;
      await Promise.all([page.waitForEvent('requestfailed'), press(page, 'Cancel')]);
      await sees(page, 'The upload was stopped. Stored: one.txt. Not stored: two.txt, three.txt.');
      await button(page, 'Download one.txt').waitFor();
      expect(await countOf(`${path}/evidence`)).toBe(1);

      await page.goto(`/#/projects/${project.uuid}/reports`);
      const report = await holdNext(page, 'POST', '/reports');
      await press(page, 'Make a report');
      await sees(page, 'Drafts are left out, and every finding is a draft.');
      await checkView(page, 'only-drafts');
      await press(page, 'Make report');
      await report.arrived;
      await press(page, 'Cancel');
      await sees(page, 'It was too late to stop this.');
      await checkView(page, 'running-tasks');
      await report.release();
      await sees(page, 'It was too late to stop. The report is ready.');
      await press(page, 'Publish');
      await sees(page, /Publish the PDF report of \d+ \w+ \d{4}/);
      // The demo's sections name the client, and this project has none.
      await confirm(page, 'Publish anyway');
    });
  });
}
