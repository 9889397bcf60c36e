import { validate } from '../../../shared/contract/validation.ts';
import { FindingInput } from '../../../shared/contract/write-up-input.ts';
import { FINDING_COLUMNS } from '../../../shared/csv/columns.ts';
import { assertFits, BLANK_FINDING, type FindingContent } from '../../../shared/domain/finding.ts';
import { type CsvRows, type ReadOptions, readRows } from './read-rows.ts';
import { scoreOf } from './score.ts';

export function readFindingRows(file: Buffer, options: ReadOptions): Promise<CsvRows<FindingContent>> {
  return readRows<FindingContent>(file, options, {
    columns: FINDING_COLUMNS,
    async contentOf(input) {
      const { data, errors } = validate(FindingInput, input);
      if (errors) return { errors };

      const content = Object.assign({}, BLANK_FINDING, data, { cvss_score: await scoreOf(data) });
      assertFits(content);
      return { content };
    },
  });
}
