import { validate } from '../../../shared/contract/validation.ts';
import { TemplateInput } from '../../../shared/contract/write-up-input.ts';
import { TEMPLATE_COLUMNS } from '../../../shared/csv/columns.ts';
import { BLANK_TEMPLATE, type TemplateContent } from '../../../shared/domain/template.ts';
import { type CsvRows, type ReadOptions, readRows } from './read-rows.ts';
import type { RowKind } from './row-outcome.ts';
import { scoreOf } from './score.ts';

export const TEMPLATES: RowKind<TemplateContent> = {
  columns: TEMPLATE_COLUMNS,
  async contentOf(input) {
    const { data, errors } = validate(TemplateInput, input);
    if (errors) return { errors };
    return { content: { ...BLANK_TEMPLATE, ...data, cvss_score: await scoreOf(data) } };
  },
};

export function readTemplateRows(file: Buffer, options: ReadOptions): Promise<CsvRows<TemplateContent>> {
  return readRows(file, options, TEMPLATES);
}
