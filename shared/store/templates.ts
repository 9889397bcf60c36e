import pMap from 'p-map';
import { isPresent } from '../domain/collections.ts';
import type { Names } from '../domain/names.ts';
import type { RuleOwners } from '../domain/scanner-rules.ts';
import type { Template } from '../domain/template.ts';
import { type Actor, commitAs, verbOf } from './audit.ts';
import { isShown } from './documents.ts';
import { commitImport } from './imports.ts';
import { LAST_ID, TEMPLATE, TEMPLATE_MARKERS } from './kinds.ts';
import { anyNamesKey, namesFrom } from './names.ts';
import { claimWrite, ruleWrites } from './scanner-rules.ts';
import { shelvesUpTo } from './table/key-layout.ts';
import { query, read, readMany } from './table/read.ts';
import { add, put, remove } from './table/writes.ts';

export async function findTemplate(id: number): Promise<{ template: Template; names: Names } | undefined> {
  const [template, markers, names] = await readMany([TEMPLATE.at(id), TEMPLATE_MARKERS.at(), anyNamesKey()]);
  return template && isShown(template, markers) ? { template, names: await namesFrom(names) } : undefined;
}

export async function allTemplates(): Promise<Template[]> {
  // Markers, then the last id, then shelves: an import that shows at all is then read whole.
  const markers = await read(TEMPLATE_MARKERS.at());
  const last = (await read(LAST_ID.at('template')))?.last ?? 0;
  const shelves = shelvesUpTo(last).map(([from, to]) => TEMPLATE.between([from], [to]));
  const templates = await pMap(shelves, (shelf) => query(shelf), { concurrency: 8 });
  return templates.flat().filter((template) => isShown(template, markers));
}

/** For ids that are known to have been shown. One that has been deleted since is left out. */
export async function templatesById(ids: number[]): Promise<Map<number, Template>> {
  const templates = await readMany([...new Set(ids)].map((id) => TEMPLATE.at(id)));
  return new Map(templates.filter(isPresent).map((template) => [template.id, template]));
}

export async function saveTemplate(actor: Actor, before: Template | undefined, after: Template): Promise<void> {
  const writes = [put(TEMPLATE.at(after.id), after), ...(await ruleWrites(before?.scanner_rules ?? [], after))];
  await commitAs(actor, { action: `template.${verbOf(before, after)}`, id: after.id }, writes);
}

export async function removeTemplate(actor: Actor, template: Template): Promise<void> {
  const { id, scanner_rules } = template;
  const writes = [remove(TEMPLATE.at(id), template), ...(await ruleWrites(scanner_rules, { id, scanner_rules: [] }))];
  await commitAs(actor, { action: 'template.deleted', id }, writes);
}

/** The templates must have ids in a row, and only rules that `owners` lacks. `made` is where the import's result is. */
export function importTemplates(actor: Actor, templates: Template[], made: string, owners: RuleOwners): Promise<void> {
  const import_id = templates[0]?.id;
  const rows = templates.map((template) => ({ key: TEMPLATE.at(template.id), doc: { ...template, import_id } }));
  const marker = add(TEMPLATE_MARKERS.at(), import_id ? { [import_id]: templates.length } : {});
  const claims = templates.some(({ scanner_rules }) => scanner_rules.length > 0) ? [claimWrite(owners, templates)] : [];
  return commitImport(actor, { action: 'template.imported', id: null, made }, rows, [...marker, ...claims]);
}
