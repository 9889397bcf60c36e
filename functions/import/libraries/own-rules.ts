import { RULE_LIMITS, type RuleOwners, ruleKey } from '../../../shared/domain/scanner-rules.ts';
import type { TemplateContent } from '../../../shared/domain/template.ts';
import { someOf } from '../csv/faults.ts';
import type { CsvRows } from '../csv/read-rows.ts';

type Sheet = CsvRows<TemplateContent>;

/** The imported templates without the scanner rules that they may not have, and a warning for each reason. */
export function withOwnRules(sheet: Sheet, { owners }: RuleOwners, maySetRules: boolean): Sheet {
  const taken = new Set(Object.keys(owners));
  const dropped = new Map<string, string[]>();

  function objectionTo(rule: string): string | undefined {
    if (!maySetRules) return 'only managers and admins may set them';
    if (taken.has(ruleKey(rule))) return 'another template has them';
    return taken.size >= RULE_LIMITS.inAll ? 'the templates together can hold no more' : undefined;
  }

  const rows = sheet.rows.map(({ row, content }) => {
    const scanner_rules = content.scanner_rules.filter((rule) => {
      const objection = objectionTo(rule);
      if (!objection) return taken.add(ruleKey(rule));
      const rules = dropped.get(objection) ?? [];
      rules.push(`${rule} (row ${row})`);
      dropped.set(objection, rules);
      return false;
    });
    return { row, content: { ...content, scanner_rules } };
  });
  const warnings = [...dropped].map(
    ([why, rules]) => `These scanner_rules were left out, as ${why}: ${someOf(rules)}.`,
  );
  return { ...sheet, rows, warnings: [...sheet.warnings, ...warnings] };
}
