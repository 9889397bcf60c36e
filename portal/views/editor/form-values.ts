import { recordOf } from '../../../shared/domain/collections.ts';
import type { FindingStatus } from '../../../shared/domain/finding.ts';
import {
  FIELD_NAMES,
  FINDING_FIELDS,
  type FieldName,
  TEXT_FIELDS,
  type TextField,
} from '../../../shared/domain/finding-fields.ts';
import type { Level } from '../../../shared/domain/levels.ts';
import type { Body, Finding, Template } from '../../api/types.ts';
import type { Stage } from '../../text/labels.ts';
import { type ExtraRow, mapOf, rowsOf } from './extra-values.ts';

export interface HostValues {
  endpoint: string;
  port: string;
  protocol: string;
  description: string;
}

/** They are one value in a form, so that a merge or a template never pairs one vector with another's score. */
export interface CvssValues {
  vector: string;
  score: string;
}

/** A finding as its form holds it, where an absent value is empty text. */
export interface FormValues extends Record<TextField, string> {
  title: string;
  impact: Level;
  probability: Level;
  cvss: CvssValues;
  categories: number[];
  extra_fields: ExtraRow[];
  affected_hosts: HostValues[];
  status: FindingStatus;
  remediation_stage: Stage;
  due_date: string;
  reference: string;
  assignee_id: string;
}

export type FormField = Exclude<FieldName, 'cvss_score'>;

export const FORM_FIELDS = FIELD_NAMES.filter((name) => name !== 'cvss_score');

export const labelOf = (field: FormField): string => (field === 'cvss' ? 'CVSS' : FINDING_FIELDS[field].label);

const asText = (value: string | number | null | undefined) => String(value ?? '');

/** The values of a finding or a template, or those of a blank form. */
export function valuesOf(source: Partial<Finding & Template>): FormValues {
  return {
    ...recordOf(TEXT_FIELDS, (name) => asText(source[name])),
    title: asText(source.title),
    impact: source.impact ?? 'medium',
    probability: source.probability ?? 'medium',
    cvss: { vector: asText(source.cvss), score: asText(source.cvss_score) },
    categories: (source.categories ?? []).map(({ id }) => id),
    extra_fields: rowsOf(source.extra_fields ?? {}),
    affected_hosts: (source.affected_hosts ?? []).map((host) => ({
      endpoint: host.endpoint,
      port: asText(host.port),
      protocol: asText(host.protocol),
      description: asText(host.description),
    })),
    status: source.status ?? 'draft',
    remediation_stage: source.remediation_stage ?? 'not_started',
    due_date: asText(source.due_date),
    reference: asText(source.reference),
    assignee_id: asText(source.assignee_id),
  };
}

/** Text that is no number is sent as it is, for the API to refuse. */
function numberIn(text: string): number | string | null {
  if (text.trim() === '') return null;
  return /^\s*\d+([.,]\d+)?\s*$/.test(text) ? Number(text.replace(',', '.')) : text;
}

/** The values as the API would store them, so that a write can be recognised in what it answers later. */
function storedFormOf(values: FormValues) {
  // Only the blank rows at the end are left out, so that an error's row number is the one on the screen.
  const lastHost = values.affected_hosts.findLastIndex((host) => Object.values(host).some(Boolean));
  return {
    ...values,
    title: values.title.trim(),
    reference: values.reference.trim(),
    assignee_id: numberIn(values.assignee_id),
    cvss: values.cvss.vector.trim(),
    cvss_score: numberIn(values.cvss.score),
    extra_fields: mapOf(values.extra_fields),
    affected_hosts: values.affected_hosts.slice(0, lastHost + 1).map(({ endpoint, port, protocol, description }) => ({
      endpoint: endpoint.trim(),
      port: numberIn(port),
      protocol: protocol.trim(),
      description,
    })),
    remediation_stage: values.remediation_stage === 'not_started' ? null : values.remediation_stage,
  };
}

export const storedFieldsOf = (field: FormField): FieldName[] => (field === 'cvss' ? ['cvss', 'cvss_score'] : [field]);

export function changedFields(before: FormValues, after: FormValues): FormField[] {
  const [from, to] = [storedFormOf(before), storedFormOf(after)];
  const differs = (name: FieldName) => JSON.stringify(from[name]) !== JSON.stringify(to[name]);
  return FORM_FIELDS.filter((field) => storedFieldsOf(field).some(differs));
}

export function pick<Source, Field extends keyof Source>(source: Source, fields: Field[]): Partial<Source> {
  const picked: Partial<Source> = {};
  for (const field of fields) picked[field] = source[field];
  return picked;
}

/** Only these fields are sent, so that whatever was left alone stays byte for byte. */
export function bodyOf(values: FormValues, fields: FormField[]): Body<'updateFinding'> {
  return pick(storedFormOf(values), fields.flatMap(storedFieldsOf));
}
