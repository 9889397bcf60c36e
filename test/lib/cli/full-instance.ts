import { dataOf } from '../../support/builders.ts';
import type { TestInstance } from '../../support/instance.ts';
import { PNG } from '../../support/samples.ts';

export const importCsv = (assay: TestInstance, project: { uuid: string }, ...titles: string[]) =>
  assay.admin.upload(
    `/projects/${project.uuid}/findings/import-csv`,
    ['title,impact,probability', ...titles.map((title) => `${title},high,low`)].join('\n'),
  );

/** Gives an instance something of every kind that is stored. */
export async function fill(assay: TestInstance) {
  const { admin, make } = assay;
  const engagement = await make.engagement();
  const { project } = engagement;
  const plain = await make.finding(project, { status: 'done', extra_fields: { constructor: 2 ** 53 } });
  const large = await make.finding(project, { poc: 'é€😀x'.repeat(100_000) });
  const deleted = await make.finding(project);
  await dataOf(admin.delete(`/findings/${deleted.uuid}`));
  await dataOf(importCsv(assay, project, 'First', 'Second'));
  await dataOf(
    admin.patch(`/projects/${project.uuid}/findings/order`, { findings: [{ uuid: plain.uuid, order: 40 }] }),
  );
  await dataOf(admin.patch(`/findings/${plain.uuid}`, { impact: 'low' }));

  const evidence = await dataOf(
    admin.upload(`/findings/${plain.uuid}/evidence`, Buffer.from([0, 255, 13, 10]), 'a.bin'),
    201,
  );
  const report = await dataOf(
    admin.upload(`/projects/${project.uuid}/reports/upload`, '%PDF-1.7\n%%EOF', 'r.pdf'),
    201,
  );
  await dataOf(admin.post(`/findings/${plain.uuid}/comments`, { body: 'Seen twice.' }), 201);
  await dataOf(admin.post(`/findings/${plain.uuid}/retests`, { note: 'Fixed.' }), 201);
  await dataOf(admin.upload('/templates/vulnerabilities/import-csv', 'title,impact,probability\nXSS,low,low'));
  const plan = await dataOf(admin.upload(`/projects/${project.uuid}/evidence`, PNG, 'plan.png'), 201);
  await dataOf(admin.put(`/projects/${project.uuid}/narrative`, { sections: [{ title: 'Method', body: 'By hand.' }] }));
  await dataOf(admin.patch('/settings', { firm_name: 'Lantern', report_sections: [{ title: 'Terms' }] }));
  await dataOf(admin.upload('/settings/logo', PNG, 'logo.png'));
  return { ...engagement, plan, plain, large, evidence, report };
}
