import { recordOf } from './collections.ts';
import { LIMITS } from './limits.ts';

interface Traits {
  label: string;
  /** Its value when it is not given. A field without one is required. */
  blank?: unknown;
  /** Makes it long text, whose type, schemas, column, editor and place in a report all follow from this. */
  text?: { shownAs: 'markdown' | 'verbatim'; about: string; bytes: number };
  /** Lists show it. Any other field is stored apart once it is large, so that lists do not pay for it. */
  listed?: true;
  /** Templates have it too, and a finding copies it from its template. */
  inTemplates?: true;
  /** Part of what a reviewer approves. */
  content?: true;
  /** Reaches no client and no report. */
  staffOnly?: true;
}

const longText = (shownAs: 'markdown' | 'verbatim', about: string, bytes: number = LIMITS.longTextBytes) => ({
  blank: null,
  text: { shownAs, about, bytes },
});

/** Every field of a finding that a user writes. Long texts stand in the order in which they are read. */
export const FINDING_FIELDS = {
  title: { label: 'Title', content: true, listed: true, inTemplates: true },
  impact: { label: 'Impact', content: true, listed: true, inTemplates: true },
  probability: { label: 'Probability', content: true, listed: true, inTemplates: true },
  description: {
    label: 'Description',
    content: true,
    ...longText('markdown', 'What the weakness is.', LIMITS.descriptionBytes),
    listed: true,
    inTemplates: true,
  },
  poc: {
    label: 'Proof of concept',
    content: true,
    ...longText('markdown', 'The steps that show the weakness.'),
    inTemplates: true,
  },
  http_excerpts: { label: 'HTTP excerpts', content: true, ...longText('verbatim', 'HTTP requests and responses.') },
  risks: {
    label: 'Risks',
    content: true,
    ...longText('markdown', 'What an attacker could do with the weakness.'),
    inTemplates: true,
  },
  remediation: {
    label: 'Remediation',
    content: true,
    ...longText('markdown', 'How to fix the weakness.'),
    inTemplates: true,
  },
  cvss: { label: 'CVSS vector', content: true, blank: null, listed: true, inTemplates: true },
  cvss_score: { label: 'CVSS score', content: true, blank: null, listed: true, inTemplates: true },
  categories: { label: 'Categories', content: true, blank: [], inTemplates: true },
  extra_fields: { label: 'Extra fields', content: true, blank: {}, inTemplates: true },
  affected_hosts: { label: 'Affected hosts', content: true, blank: [] },
  status: { label: 'Status', blank: 'draft' as const, listed: true },
  remediation_stage: { label: 'Remediation stage', blank: null, listed: true },
  due_date: { label: 'Due date', blank: null, listed: true },
  reference: { label: 'Reference', blank: null, listed: true },
  assignee_id: { label: 'Assignee', blank: null, listed: true, staffOnly: true },
  internal_notes: {
    label: 'Internal notes',
    ...longText('markdown', 'Notes for staff. They reach no client and no report.'),
    staffOnly: true,
  },
} satisfies Record<string, Traits>;

/** What Assay itself keeps on a finding for staff alone, with its blanks. */
export const STAFF_ONLY_STATE = { assignee: null, review_state: null, reviewer: null, review_requester: null };

type Fields = typeof FINDING_FIELDS;

export type FieldName = keyof Fields;

export type FieldWith<Trait extends keyof Traits> = {
  [Name in FieldName]: Trait extends keyof Fields[Name] ? Name : never;
}[FieldName];

export type TextField = FieldWith<'text'>;

export const FIELD_NAMES = Object.keys(FINDING_FIELDS) as FieldName[];

/** Those of the fields, by default all, that have a trait. */
export function fieldsWith<Trait extends keyof Traits, Name extends FieldName = FieldName>(
  trait: Trait,
  among = FIELD_NAMES as Name[],
) {
  return among.filter((name): name is Name & FieldWith<Trait> => trait in FINDING_FIELDS[name]);
}

export function fieldsWithout<Trait extends keyof Traits, Name extends FieldName = FieldName>(
  trait: Trait,
  among = FIELD_NAMES as Name[],
) {
  return among.filter((name): name is Exclude<Name, FieldWith<Trait>> => !(trait in FINDING_FIELDS[name]));
}

export const TEXT_FIELDS = fieldsWith('text');

/** The texts that a client reads. */
export const SHARED_TEXT_FIELDS = fieldsWithout('staffOnly', TEXT_FIELDS);

export type SharedTextField = (typeof SHARED_TEXT_FIELDS)[number];

export function blanksOf<Name extends FieldName>(names: Name[]) {
  const blanks = recordOf(fieldsWith('blank', names), (name) => FINDING_FIELDS[name].blank);
  return blanks as { [One in Name & FieldWith<'blank'>]: Fields[One]['blank'] };
}
