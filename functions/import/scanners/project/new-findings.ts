import { groupBy } from '../../../../shared/domain/collections.ts';
import type { FindingDraft } from '../../../../shared/domain/finding.ts';
import { brokenMapLimit, type FreeMap } from '../../../../shared/domain/free-map.ts';
import type { Template } from '../../../../shared/domain/template.ts';
import { writeUpOf } from '../../../../shared/domain/write-up.ts';
import { withinLimits } from '../draft/fit.ts';
import { paragraphs } from '../draft/strings.ts';
import type { ScannedRule } from '../scan.ts';
import { combined, ruleOf, titledEvidence } from './combined.ts';

const LISTS = ['cve', 'cwe', 'references'];

function listsOf(template: Template, rules: ScannedRule[]): FreeMap {
  const lists = LISTS.flatMap((name) => {
    const scanned = rules.flatMap(({ content }) => content.extra_fields[name] ?? []);
    return scanned.length > 0 ? [[name, [...new Set([template.extra_fields[name] ?? [], scanned].flat())]]] : [];
  });
  return Object.fromEntries(lists);
}

/** The firm's words and rating, with what the scan saw. */
function fromTemplate(template: Template, rules: ScannedRule[]): FindingDraft {
  const { worst, others, hosts } = combined(rules);
  const { poc, http_excerpts } = titledEvidence(rules);
  const { scanner, rule_id } = worst.content.extra_fields;
  const { cvss, cvss_score } = template.cvss !== null || template.cvss_score !== null ? template : worst.content;
  const draft = withinLimits({
    ...worst.content,
    ...writeUpOf(template),
    description: template.description ?? worst.content.description,
    poc: paragraphs(template.poc ?? '', poc),
    http_excerpts,
    cvss,
    cvss_score,
    affected_hosts: hosts,
    extra_fields: { ...template.extra_fields, ...listsOf(template, rules), scanner, rule_id },
  });
  return {
    ...draft,
    extra_fields: brokenMapLimit(draft.extra_fields) ? template.extra_fields : draft.extra_fields,
    template: { id: template.id, title: template.title },
    source: { ...ruleOf(worst), severity: worst.severity, other_rules: others.map(ruleOf) },
  };
}

/** A finding for each rule, but one for all the rules of a template. They keep the file's order. */
export function newFindings(
  rules: ScannedRule[],
  templateOf: (rule: ScannedRule) => Template | undefined,
): FindingDraft[] {
  return [...groupBy(rules, (rule) => templateOf(rule) ?? rule).values()].map((group) => {
    const [first] = group;
    const template = templateOf(first);
    if (template) return fromTemplate(template, group);
    return { ...first.content, source: { ...ruleOf(first), severity: first.severity } };
  });
}
