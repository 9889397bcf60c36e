import pMap from 'p-map';
import { validate } from '../../../shared/contract/validation.ts';
import { FindingInput as schema } from '../../../shared/contract/write-up-input.ts';
import { FIELD_NAMES } from '../../../shared/domain/finding-fields.ts';
import { BLANK_WRITE_UP } from '../../../shared/domain/write-up.ts';
import { describeRefusal } from '../refusal.ts';
import { asMap, type Draft, picked } from './destination.ts';
import { concernsOneItem, type Subject } from './ledger.ts';
import { findingsAddress, type StoredProject } from './projects.ts';
import { AT_ONCE, type Run } from './run.ts';
import type { SourceFinding, SourceProject } from './source.ts';
import { type CopiedTemplates, idsOf } from './templates.ts';

/** An assignee's id means another person here. */
const FIELDS = FIELD_NAMES.filter((field) => field !== 'assignee_id');

/** Projects go side by side, and the findings of each in turn, which keeps their order. */
export async function copyFindings(
  run: Run,
  projects: Map<SourceProject, string>,
  templates: CopiedTemplates,
  stored: StoredProject[],
) {
  const { source, destination, ledger } = run;
  const copies = new Map(stored.flatMap(({ marks }) => marks.map((mark) => [mark.copied_from, mark])));

  async function copyProject([project, uuid]: [SourceProject, string], index: number): Promise<void> {
    ledger.stage = `Project ${index + 1} of ${projects.size}`;
    const findings = await source.findingsOf(project.uuid).catch((error: unknown) => {
      if (!concernsOneItem(error)) throw error;
      ledger.fault(`Its findings could not be listed. ${describeRefusal(error)}`, {
        kind: 'project',
        name: project.name,
        id: project.uuid,
      });
      return [];
    });

    for (const item of findings) {
      const subject: Subject = { kind: 'finding', name: item.title, id: item.uuid };
      const from = findingsAddress(run, project) + item.uuid;
      if (copies.has(from)) {
        destination.noteEarlierCopy(subject, copies.get(from));
        continue;
      }
      await ledger.attempt(subject, async () => {
        const details = await source.finding(item.uuid);
        // The details need not repeat what the list has said.
        const finding = { ...item, ...details, user: details.user ?? item.user };
        const content = await contentOf(run, finding, subject, templates);
        const route = 'template_id' in content.body ? 'createFindingFromTemplate' : 'createFinding';
        await destination.create({ subject, from, route, path: { project_uuid: uuid }, schema, ...content });
      });
    }
  }
  await pMap(projects, copyProject, AT_ONCE);
}

async function contentOf(
  { ledger, categoryNamed }: Run,
  finding: SourceFinding,
  subject: Subject,
  templates: CopiedTemplates,
): Promise<Pick<Draft, 'body' | 'marked'>> {
  if (finding.assignee_id || finding.assignee) ledger.omit('the assignee', subject);
  if (finding.acceptance) ledger.omit('the acceptance of its risk', subject);
  const omitCategories = () => ledger.omit('categories that the source gives only by id', subject);
  const body = {
    ...picked(finding, FIELDS),
    categories: await idsOf(finding.categories, categoryNamed, omitCategories),
  };
  const marked = {
    map: 'extra_fields',
    notes: { first_written_by: finding.user?.name, first_written_at: finding.created_at },
  } as const;

  const sourceTemplate = finding.template_id ?? finding.vulnerability_id;
  if (sourceTemplate === undefined) return { body, marked };
  // Only a finding made from a template is linked to it, and that one inherits every field that it does not give.
  const template = templates.get(sourceTemplate);
  const extras = asMap(finding.extra_fields ?? {});
  if (
    template?.extraKeys.every((key) => key in extras) &&
    !validate(schema, { ...body, extra_fields: extras }).errors
  ) {
    return { body: { ...BLANK_WRITE_UP, ...body, template_id: template.id }, marked };
  }
  ledger.omit('the link to a template that is gone or differs', subject);
  return { body, marked };
}
