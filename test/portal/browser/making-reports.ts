import { describe, expect, test } from '@jest/globals';
import { dataOf } from '../../support/builders.ts';
import { confirm, field, press, sees } from './actions.ts';
import { checkView } from './check-view.ts';
import type { World } from './world.ts';

export function describeMakingReports({ assay, visitAs }: World) {
  const { admin, make } = assay;

  describe('making a report', () => {
    test('a tester chooses its options, sees its pages first, and then makes it', async () => {
      const project = await make.project();
      for (const title of ['Kept', 'Left out']) await make.finding(project, { title, status: 'done' });
      const reports = `/projects/${project.uuid}/reports`;
      const page = await visitAs(admin, `/#${reports}`);

      await press(page, 'Make a report');
      await field(page, 'Kind').selectOption('Summary');
      await field(page, 'Title').fill('Spring test');
      await field(page, 'Version').fill('1.2');
      await field(page, 'Only some of the findings').check();
      await press(page, 'Preview');
      await sees(page, 'Choose at least one finding.');
      await field(page, '#1 Kept (High)').check();
      await checkView(page, 'report-options');

      await press(page, 'Preview');
      await sees(page, 'Nothing has been made yet.');
      // The cover's band is dark.
      await page.waitForFunction(() => {
        const canvas = document.querySelector('canvas');
        const [red, , , alpha] = canvas?.getContext('2d').getImageData(5, canvas.height / 3, 1, 1).data ?? [];
        return alpha === 255 && red < 60;
      });
      await checkView(page, 'report-preview');
      expect(await dataOf(admin.get(reports))).toEqual([]);

      await press(page, 'Back to the options');
      await confirm(page, 'Make report');
      await sees(page, 'Version 1.2');
      await checkView(page, 'made-report');
      expect(await dataOf(admin.get(reports))).toMatchObject([
        { title: 'Spring test', kind: 'summary', findings_count: 1 },
      ]);
    });
  });
}
