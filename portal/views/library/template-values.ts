import { fieldsWith, TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import type { Body, Template } from '../../api/types.ts';
import { linesOf } from '../../text/format.ts';
import { faultOf } from '../editor/extra-values.ts';
import * as writeUp from '../editor/form-values.ts';

export const TEMPLATE_TEXTS = fieldsWith('inTemplates', TEXT_FIELDS);

/** What a template has in common with a finding, and edits in the same way. */
const SHARED_FIELDS = fieldsWith('inTemplates', writeUp.FORM_FIELDS);

export type TemplateValues = ReturnType<typeof valuesOf>;

export const valuesOf = (template: Partial<Template>) => ({
  ...writeUp.valuesOf(template),
  project_types: (template.project_types ?? []).map(({ id }) => id),
  scanner_rules: (template.scanner_rules ?? []).join('\n'),
});

/** A value that is absent stays as it is stored. */
export function bodyOf({ project_types, scanner_rules, ...given }: Partial<TemplateValues>): Body<'updateTemplate'> {
  const fault = given.extra_fields && faultOf(given.extra_fields);
  if (fault) throw new Error(fault);
  const fields = SHARED_FIELDS.filter((name) => name in given);
  return {
    ...writeUp.bodyOf({ ...valuesOf({}), ...given }, fields),
    project_types,
    scanner_rules: scanner_rules === undefined ? undefined : linesOf(scanner_rules),
  };
}
