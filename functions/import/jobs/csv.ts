import { firstVersion } from '../../../shared/domain/versioned.ts';
import type { ImportJob } from '../../../shared/jobs/tasks.ts';
import { importFindings, numberFindings } from '../../../shared/store/findings/create.ts';
import { reserveIds } from '../../../shared/store/ids.ts';
import { loadNames } from '../../../shared/store/names.ts';
import { importTemplates } from '../../../shared/store/templates.ts';
import { readFindingRows } from '../csv/read-findings.ts';
import { readTemplateRows } from '../csv/read-templates.ts';
import { assertRoomFor, storeResult } from './outcome.ts';

type Bytes = AsyncIterable<Uint8Array>;

interface Sheet {
  rows: unknown[];
  errors: unknown[];
  warnings: string[];
}

function storeCsvResult(job: ImportJob, { rows, errors, warnings }: Sheet, imported: object): Promise<void> {
  const message = `CSV import completed. ${rows.length} ${job.kind} imported, ${errors.length} errors.`;
  return storeResult(job, message, {
    success_count: rows.length,
    error_count: errors.length,
    errors,
    warnings,
    ...imported,
  });
}

export async function importFindingsCsv(job: ImportJob & { kind: 'findings' }, bytes: Bytes): Promise<void> {
  const { actor, project, author, dryRun } = job;
  const sheet = await readFindingRows(bytes, await loadNames());
  await assertRoomFor(project, sheet.rows.length);

  const drafts = dryRun ? [] : sheet.rows.map(({ content }) => content);
  const findings = await numberFindings(project, drafts, author, new Date().toISOString());
  const imported_findings = sheet.rows.map(({ row, content }, index) => ({
    row,
    title: content.title,
    uuid: findings[index]?.uuid ?? null,
  }));
  await storeCsvResult(job, sheet, { imported_findings });
  if (!dryRun) await importFindings(actor, project, findings, job.resultObject);
}

export async function importTemplatesCsv(job: ImportJob, bytes: Bytes): Promise<void> {
  const sheet = await readTemplateRows(bytes, await loadNames());

  const contents = job.dryRun ? [] : sheet.rows.map(({ content }) => content);
  const firstId = contents.length > 0 ? await reserveIds('template', contents.length) : 0;
  const stamp = firstVersion(new Date().toISOString());
  const templates = contents.map((content, index) => ({ ...content, ...stamp, id: firstId + index }));
  const imported_templates = sheet.rows.map(({ row, content }, index) => ({
    row,
    title: content.title,
    id: templates[index]?.id ?? null,
  }));
  await storeCsvResult(job, sheet, { imported_templates });
  if (!job.dryRun) await importTemplates(job.actor, templates, job.resultObject);
}
