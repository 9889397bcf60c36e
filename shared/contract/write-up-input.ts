import * as z from 'zod';
import { recordOf } from '../domain/collections.ts';
import { FINDING_STATUSES, REMEDIATION_STAGES } from '../domain/finding.ts';
import { FINDING_FIELDS, fieldsWith, TEXT_FIELDS, type TextField } from '../domain/finding-fields.ts';
import { LEVELS } from '../domain/levels.ts';
import { LIMITS } from '../domain/limits.ts';
import { distinctRules, RULE_LIMITS } from '../domain/scanner-rules.ts';
import {
  choice,
  clearable,
  clearableList,
  day,
  freeMap,
  id,
  idList,
  line,
  longText,
  name,
  numeric,
  singleLine,
  wholeNumber,
  withDefault,
} from './input.ts';
import { isBlank } from './validation.ts';

export const level = choice(LEVELS);
export const findingStatus = choice(FINDING_STATUSES);

const SCORE_RANGE = 'must be a number from 0 to 10';

const textInputs = <Name extends TextField>(names: Name[]) =>
  recordOf(names, (field) => longText(FINDING_FIELDS[field].text.bytes));

const WriteUpInput = z.object({
  title: name,
  impact: level,
  probability: level,
  ...textInputs(fieldsWith('inTemplates', TEXT_FIELDS)),
  cvss: clearable(name),
  cvss_score: clearable(numeric(z.number(SCORE_RANGE).min(0, SCORE_RANGE).max(10, SCORE_RANGE))),
  categories: idList,
  extra_fields: z.preprocess((value) => (isBlank(value) ? {} : value), freeMap).optional(),
});

const HostInput = z.object({
  endpoint: singleLine(LIMITS.endpointCharacters),
  port: clearable(wholeNumber(0, 65_535)).default(null),
  protocol: clearable(name).default(null),
  description: longText(LIMITS.descriptionBytes).default(null),
});

export const FindingChanges = WriteUpInput.partial().extend({
  ...textInputs(TEXT_FIELDS),
  affected_hosts: clearableList(HostInput, LIMITS.hosts),
  status: findingStatus.optional(),
  remediation_stage: clearable(choice(REMEDIATION_STAGES)),
  due_date: clearable(day),
  reference: clearable(singleLine(LIMITS.referenceCharacters)),
  assignee_id: clearable(id),
});

export const FindingInput = FindingChanges.extend({
  ...WriteUpInput.shape,
  status: withDefault(findingStatus, 'draft'),
});

const scannerRule = line(RULE_LIMITS.characters).regex(
  /^[^:\r\n]+:[^\r\n]+$/,
  'must be a scanner, a colon and a rule id, such as nessus:42873',
);

export const TemplateInput = WriteUpInput.extend({
  project_types: idList,
  scanner_rules: clearableList(scannerRule, RULE_LIMITS.ofTemplate).unwrap().transform(distinctRules).optional(),
});
