import pMap from 'p-map';
import { TemplateInput as schema } from '../../../shared/contract/write-up-input.ts';
import { asMap, Mark, picked } from './destination.ts';
import { concernsOneItem, type Subject } from './ledger.ts';
import type { Run } from './run.ts';
import type { Reference, Source, SourceProject, SourceTemplate } from './source.ts';

/** By its id in the source. */
export type CopiedTemplates = Map<string, { id: number; extraKeys: string[] }>;

const MOST_FINDINGS_ASKED = 200;

function unlessRefused(error: unknown): undefined {
  if (concernsOneItem(error)) return undefined;
  throw error;
}

/** The source has no list of its categories, but a finding's details name those that it has. */
async function categoryNames(source: Source, templates: SourceTemplate[], projects: SourceProject[]) {
  const unnamed = templates.flatMap(({ categories }) => categories.filter(({ name }) => name === undefined));
  const names = new Map<string | undefined, string | undefined>();
  const asked = new Set<string>();
  const isDone = () => asked.size === MOST_FINDINGS_ASKED || unnamed.every(({ id }) => names.has(id));

  for (const project of projects) {
    if (isDone()) break;
    for (const { uuid, title } of (await source.findingsOf(project.uuid).catch(unlessRefused)) ?? []) {
      if (isDone() || asked.has(title)) continue;
      asked.add(title);
      const finding = await source.finding(uuid).catch(unlessRefused);
      for (const { id, name } of finding?.categories ?? []) names.set(id, name);
    }
  }
  return names;
}

/** The ids here of the entries whose names are known. */
export function idsOf(references: Reference[], idOf: (name: string) => Promise<number>, onUnnamed: () => void) {
  const names = references.flatMap(({ name }) => name || []);
  if (names.length < references.length) onUnnamed();
  return pMap(names, idOf, { concurrency: 1 });
}

export async function copyTemplates(run: Run, projects: SourceProject[]): Promise<CopiedTemplates> {
  const { source, destination, ledger } = run;
  ledger.stage = 'Templates';
  const templates = await source.templates();
  const { data: stored } = await destination.api.call('listTemplates');
  const copies = new Map(stored.map((copy) => [copy.extra_fields.copied_from, copy]));
  const names = await categoryNames(source, templates, projects);
  const copied: CopiedTemplates = new Map();

  for (const template of templates) {
    const subject: Subject = { kind: 'template', name: template.title, id: template.id };
    const from = source.addressOf(`/templates/vulnerabilities/${template.id}`);
    await ledger.attempt(subject, async () => {
      const omit = (what: string) => () => ledger.omit(`${what} that the source gives only by id`, subject);
      const named = template.categories.map(({ id, name }) => ({ id, name: name ?? names.get(id) }));
      const body = {
        ...picked(template, Object.keys(schema.shape)),
        categories: await idsOf(named, run.categoryNamed, omit('categories')),
        project_types: await idsOf(template.project_types, run.projectTypeNamed, omit('project types')),
      };

      const earlier = copies.get(from);
      if (earlier) destination.noteEarlierCopy(subject, Mark.parse(earlier.extra_fields));
      const { id } =
        earlier ??
        (await destination.create({
          subject,
          from,
          route: 'createTemplate',
          body,
          schema,
          marked: { map: 'extra_fields' },
        }));
      const { copied_from: _, ...extras } = asMap((earlier ?? template).extra_fields ?? {});
      copied.set(template.id, { id, extraKeys: Object.keys(extras) });
    });
  }
  return copied;
}
