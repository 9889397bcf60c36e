import { buffer } from 'node:stream/consumers';
import { collect, mapped } from '../../../shared/domain/collections.ts';
import { isReleased } from '../../../shared/domain/finding.ts';
import { firstVersion } from '../../../shared/domain/versioned.ts';
import { importFindings, numberFindings } from '../../../shared/store/findings/create.ts';
import { queryFindings } from '../../../shared/store/findings/query.ts';
import { reserveIds } from '../../../shared/store/ids.ts';
import { loadNames } from '../../../shared/store/names.ts';
import { loadRuleOwners } from '../../../shared/store/scanner-rules.ts';
import { allTemplates, importTemplates } from '../../../shared/store/templates.ts';
import type { ImportTask } from '../../../shared/tasks/tasks.ts';
import { readFindingRows } from '../csv/read-findings.ts';
import { readTemplateRows } from '../csv/read-templates.ts';
import { repeatedTitlesWarning } from '../csv/warnings.ts';
import { withOwnRules } from '../libraries/own-rules.ts';
import { assertRoomFor, counted, storeResult } from './outcome.ts';

type Bytes = AsyncIterable<Uint8Array>;
type TemplatesTask = ImportTask & { kind: 'templates' | 'library' };

interface Sheet {
  rows: unknown[];
  errors: unknown[];
  warnings: string[];
}

function storeCsvResult(task: ImportTask, { rows, errors, warnings }: Sheet, imported: object): Promise<void> {
  const things = task.kind === 'findings' ? 'findings' : 'templates';
  const message = `CSV import completed. ${rows.length} ${things} imported, ${errors.length} errors.`;
  return storeResult(task, message, {
    success_count: rows.length,
    error_count: errors.length,
    errors,
    warnings,
    ...imported,
  });
}

export async function importFindingsCsv(task: ImportTask & { kind: 'findings' }, bytes: Bytes): Promise<void> {
  const { actor, project, author, dryRun, isPlainText } = task;
  const sheet = await readFindingRows(await buffer(bytes), { names: await loadNames(), isPlainText });
  await assertRoomFor(project, sheet.rows.length);
  const present = await queryFindings({ scope: [{ project }], audience: 'staff', order: 'newest' });
  const titles = await collect(mapped(present.summaries(), ({ title }) => title));
  sheet.warnings.push(...repeatedTitlesWarning(sheet.rows, titles, 'project'));

  const contents = sheet.rows.map(({ content }) => content);
  const heldBack = project.review_required ? contents.filter(isReleased).length : 0;
  if (heldBack > 0)
    sheet.warnings.push(
      `This project requires review, so ${counted(heldBack, 'row')} with another status came in as draft.`,
    );
  const drafts = heldBack > 0 ? contents.map((content) => ({ ...content, status: 'draft' as const })) : contents;

  const findings = await numberFindings(project, dryRun ? [] : drafts, author, new Date().toISOString());
  const imported_findings = sheet.rows.map(({ row, content }, index) => ({
    row,
    title: content.title,
    uuid: findings[index]?.uuid ?? null,
  }));
  await storeCsvResult(task, sheet, { imported_findings });
  if (!dryRun) await importFindings(actor, project, findings, task.resultObject);
}

async function readTemplates(task: TemplatesTask, file: Buffer) {
  const options = { names: await loadNames(), isPlainText: task.isPlainText };
  if (task.kind === 'templates') return readTemplateRows(file, options);
  const { readLibrary } = await import('../libraries/read-library.ts');
  return readLibrary(file, options, task.language);
}

export async function importTemplatesCsv(task: TemplatesTask, bytes: Bytes): Promise<void> {
  const read = await readTemplates(task, await buffer(bytes));
  const owners = await loadRuleOwners();
  const sheet = withOwnRules(read, owners, task.maySetRules);
  const titles = (await allTemplates()).map(({ title }) => title);
  sheet.warnings.push(...repeatedTitlesWarning(sheet.rows, titles, 'library'));

  const contents = task.dryRun ? [] : sheet.rows.map(({ content }) => content);
  const firstId = contents.length > 0 ? await reserveIds('template', contents.length) : 0;
  const stamp = firstVersion(new Date().toISOString());
  const templates = contents.map((content, index) => ({ ...content, ...stamp, id: firstId + index }));
  const imported_templates = sheet.rows.map(({ row, content }, index) => ({
    row,
    title: content.title,
    id: templates[index]?.id ?? null,
  }));
  await storeCsvResult(task, sheet, { imported_templates });
  if (!task.dryRun) await importTemplates(task.actor, templates, task.resultObject, owners);
}
