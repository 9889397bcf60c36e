import type { Level } from '../../../../shared/domain/levels.ts';
import type { RuleText } from '../draft/detection.ts';
import { fenced, section } from '../draft/markdown.ts';
import { codeAt } from '../draft/places.ts';
import { levelNamed } from '../draft/severity.ts';
import { ruleMessage, titleOfId } from '../draft/wording.ts';
import type { JsonFormat } from '../format.ts';
import { type Fields, isObject } from '../syntax/fields.ts';

const LEVELS: Record<string, Level> = {
  error: 'high',
  warning: 'medium',
  info: 'low',
  inventory: 'informational',
  experiment: 'informational',
};

export const semgrep: JsonFormat = {
  name: 'semgrep',
  marks: ['results/*/check_id'],
  isBlankReport: (document) =>
    isObject(document) &&
    Array.isArray(document.results) &&
    document.results.length === 0 &&
    ('errors' in document || 'paths' in document) &&
    // Bandit's report has the same two lists.
    !('metrics' in document),
  start(results) {
    const tool = results.of('semgrep', 'Semgrep');
    const firstMessages = new Map<string, string>();
    return {
      'results/*'(result) {
        if (result.text('extra/is_ignored') === 'true') return tool.dismiss();
        const rule = result.text('check_id');
        const message = result.text('extra/message');
        if (rule !== '' && !firstMessages.has(rule)) firstMessages.set(rule, message);
        const evidence = {
          // A message may quote the code that matched. The first is the description.
          text: firstMessages.get(rule) === message ? '' : message,
          output: codeOf(result),
        };
        tool.add({
          rule,
          severity: levelNamed(result.text('extra/severity') || 'unknown', LEVELS),
          text: () => textOf(result),
          sightings: [{ host: codeAt(result.text('path'), result.text('start/line')), evidence }],
        });
      },
    };
  },
};

function codeOf(result: Fields): string {
  const lines = result.verbatim('extra/lines');
  // Without an account, Semgrep writes these words in place of the code.
  return lines === 'requires login' ? '' : lines;
}

function textOf(result: Fields): RuleText {
  return {
    title: titleOfId(result.text('check_id')),
    description: ruleMessage(result.text('extra/message')),
    remediation: section('Suggested fix', fenced(result.verbatim('extra/fix'))),
    cves: result.texts('extra/metadata/cve', 'extra/metadata/sca-vuln-database-identifier'),
    cwes: result.texts('extra/metadata/cwe'),
    references: result.texts('extra/metadata/references', 'extra/metadata/source', 'extra/metadata/source-rule-url'),
  };
}
