import * as z from 'zod';
import { recordOf } from '../domain/collections.ts';
import { FINDING_STATUSES, REMEDIATION_STAGES } from '../domain/finding.ts';
import { fieldsWith, fieldsWithout, TEXT_FIELDS, type TextField } from '../domain/finding-fields.ts';
import { LEVELS, RISKS } from '../domain/levels.ts';
import { REVIEW_STATES } from '../domain/review.ts';
import { anyMap } from './input.ts';
import { Named, optionalDay, optionalText, Person, ProjectName, seconds, uuid } from './output.ts';

const level = z.enum(LEVELS);

const texts = <Name extends TextField>(names: Name[]) => recordOf(names, () => optionalText);

const WriteUpSummary = z.object({
  id: z.int(),
  title: z.string(),
  impact: level,
  probability: level,
  risk: z.enum(RISKS),
  cvss: optionalText,
  cvss_score: z.number().nullable(),
  created_at: seconds,
  updated_at: seconds,
});

const WriteUpText = z.object({
  extra_fields: anyMap,
  categories: z.array(Named),
});

export const FindingItem = WriteUpSummary.extend({
  ...texts(fieldsWith('listed', TEXT_FIELDS)),
  uuid,
  number: z.int(),
  order: z.int(),
  status: z.enum(FINDING_STATUSES),
  remediation_stage: z.enum(REMEDIATION_STAGES).nullable(),
  due_date: optionalDay,
  reference: optionalText,
  is_open: z.boolean(),
  cvss_adjusted_score: z.number().nullable(),
  acceptance: z.object({ reason: z.string(), expires_on: optionalDay, user: Named, created_at: seconds }).nullable(),
  released_at: seconds.nullable(),
  fixed_at: seconds.nullable(),
  deleted_at: seconds.nullable(),
  previous_finding: z.object({ uuid }).nullable(),
  assignee_id: z.int().nullable(),
  assignee: Named.nullable(),
  review_state: z.enum(REVIEW_STATES).nullable(),
  review_requester: Named.nullable(),
  reviewer: Named.nullable(),
  project: ProjectName,
  user: Person,
  vulnerability: z.object({ id: z.int(), title: z.string() }).nullable(),
  can_update: z.boolean(),
  can_delete: z.boolean(),
}).meta({ id: 'FindingItem' });

const Host = z.object({
  id: z.int(),
  endpoint: z.string(),
  port: z.int().nullable(),
  protocol: optionalText,
  description: optionalText,
});

const FindingText = WriteUpText.extend({
  ...texts(fieldsWithout('listed', TEXT_FIELDS)),
  affected_hosts: z.array(Host),
  template_id: z.int().nullable(),
  vulnerability_id: z.int().nullable(),
  project_type_id: z.int(),
});

export const FindingDetails = FindingItem.extend(FindingText.shape).meta({ id: 'Finding' });

export const FindingItemOrDetails = FindingItem.extend(FindingText.partial().shape);

export const TemplateDetails = WriteUpSummary.extend({
  ...texts(fieldsWith('inTemplates', TEXT_FIELDS)),
  ...WriteUpText.shape,
  project_types: z.array(Named),
  scanner_rules: z.array(z.string()),
}).meta({
  id: 'Template',
});

export const FieldMapping = z.object({ field_mapping: z.record(z.string(), z.string()) });
