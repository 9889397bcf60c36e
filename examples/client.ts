import { writeFile } from 'node:fs/promises';
import { createClient } from 'assay/client';

const assay = createClient({ url: process.env.ASSAY_URL ?? '', key: process.env.ASSAY_API_KEY });

const { data: project } = await assay.call('createProject', { body: { name: 'Shop test' } });
const path = { project_uuid: project.uuid };

await assay.call('createFinding', {
  path,
  body: { title: 'SQL injection', impact: 'critical', probability: 'high', status: 'done' },
});

const file = new File(['title,impact,probability\nOpen redirect,low,low\n'], 'findings.csv');
await assay.call('importFindings', { path, file });

for await (const finding of assay.list('listProjectFindings', { path })) console.log(finding.risk, finding.title);

const { data: report } = await assay.call('createReport', { path, body: { format: 'pdf' } });
const pdf = await assay.download('downloadReport', { path: { ...path, report_id: report.id } });
await writeFile('report.pdf', new Uint8Array(await pdf.arrayBuffer()));
