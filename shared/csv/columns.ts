import { recordOf } from '../domain/collections.ts';
import { FINDING_STATUSES, type FindingContent, REMEDIATION_STAGES } from '../domain/finding.ts';
import { FIELD_NAMES, FINDING_FIELDS, TEXT_FIELDS } from '../domain/finding-fields.ts';
import { LEVELS } from '../domain/levels.ts';
import { LIMITS } from '../domain/limits.ts';
import type { TemplateContent } from '../domain/template.ts';
import { WRITE_UP_FIELDS } from '../domain/write-up.ts';

export type Field = Exclude<keyof FindingContent, 'assignee_id'> | keyof TemplateContent;

export interface Column<Name extends Field = Field> {
  name: Name;
  description: string;
  /** What other tools call it. */
  aliases?: readonly string[];
  /** What people call it, in the singular or the plural. Such a column gives way to any other for the field. */
  everydayNames?: readonly string[];
}

/** Stands for a score that was cleared, since a blank one would be computed from the vector. */
export const NO_SCORE = 'n/a';

const oneOf = (values: readonly string[]) => `One of: ${values.join(', ')}.`;

const DESCRIPTIONS: Record<Field, string> = {
  ...recordOf(TEXT_FIELDS, (field) => FINDING_FIELDS[field].text.about),
  title: `Required. Up to ${LIMITS.nameCharacters} characters.`,
  impact: `Required, unless the file has a severity column. ${oneOf(LEVELS)}`,
  probability: `Required, unless the file has a severity column. ${oneOf(LEVELS)}`,
  cvss: 'A CVSS vector of version 2.0, 3.0, 3.1 or 4.0.',
  cvss_score: `From 0 to 10. Computed from cvss if blank; ${NO_SCORE} for no score.`,
  categories: 'Category ids or names, separated by commas.',
  extra_fields: 'A JSON object. Unknown columns are added to it as text.',
  status: `${oneOf(FINDING_STATUSES)} Blank is draft.`,
  remediation_stage: oneOf(REMEDIATION_STAGES),
  due_date: 'When the fix is due, as YYYY-MM-DD.',
  reference:
    "Read only from Assay's own exports. In any other file, such a column holds links, and goes to extra_fields.",
  affected_hosts:
    'Endpoints separated by commas or line breaks, or a JSON object or array with endpoint, port, protocol and description.',
  project_types: 'Project type ids or names, separated by commas.',
  scanner_rules:
    'Rules such as nessus:42873, one a line or separated by commas, or a JSON array. For managers and admins.',
};

const ALIASES: Partial<Record<Field, string[]>> = {
  title: ['name'],
  probability: ['likelihood'],
  description: ['desc'],
  poc: ['replication_steps'],
  remediation: ['mitigation', 'recommendation', 'resolution', 'solution'],
  affected_hosts: ['url', 'host', 'target'],
};

const EVERYDAY_NAMES: Partial<Record<Field, string[]>> = {
  title: ['finding', 'issue', 'vulnerability'],
  poc: ['steps to reproduce', 'proof of concept'],
  remediation: ['recommendations', 'remediations', 'mitigations', 'solutions'],
  cvss: ['CVSS vector'],
  internal_notes: ['internal note', 'internal comments'],
  affected_hosts: ['affected assets', 'endpoints', 'affected host', 'hosts', 'URLs', 'targets'],
};

const columnOf = <Name extends Field>(name: Name): Column<Name> => ({
  name,
  description: DESCRIPTIONS[name],
  aliases: ALIASES[name],
  everydayNames: EVERYDAY_NAMES[name],
});

/** An assignee is one of this instance's users, whom a file cannot name. */
export const FINDING_COLUMNS = FIELD_NAMES.filter((name) => name !== 'assignee_id').map(columnOf);

export const TEMPLATE_COLUMNS = [...WRITE_UP_FIELDS, 'project_types' as const, 'scanner_rules' as const].map(columnOf);

/** An export adds these for the reader. An import knows an export by them, and otherwise leaves them out. */
export const FINDING_OUTPUTS = ['risk', 'number', 'uuid'] as const;
export const TEMPLATE_OUTPUTS = ['risk'] as const;

/** Programs may read an export's columns by position, so these keep their places, and any other follows them. */
const FIXED_ORDER = `title impact probability description poc risks remediation cvss cvss_score categories extra_fields
  project_types status remediation_stage due_date affected_hosts http_excerpts risk number uuid`.split(/\s+/);

export function inExportOrder<Name extends string>(names: Name[]): Name[] {
  const placeOf = (name: string) => (FIXED_ORDER.includes(name) ? FIXED_ORDER.indexOf(name) : FIXED_ORDER.length);
  return names.toSorted((a, b) => placeOf(a) - placeOf(b));
}
