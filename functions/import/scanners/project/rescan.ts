import type { Finding } from '../../../../shared/domain/finding.ts';
import { RISKS, ratingOf, riskOf } from '../../../../shared/domain/levels.ts';
import { keyOfRule, rulesOf } from '../../../../shared/domain/scan-source.ts';
import type { Day } from '../../../../shared/domain/time.ts';
import { addEvidence, addHosts } from '../draft/fit.ts';
import { rankOf } from '../draft/severity.ts';
import type { ScannedRule } from '../scan.ts';
import { combined, ruleOf, titledEvidence } from './combined.ts';

/** What a later scan has to say of a finding, and what it changes. */
export interface Rescan {
  changes: Partial<Finding> | undefined;
  isEscalated: boolean;
  isFoundAgain: boolean;
  /** A sentence that ends where the titles of such findings will follow. */
  warning?: string;
}

export interface RescanOptions {
  refresh: boolean;
  today: Day;
}

const HAS_NEW_RULES = 'The file has further rules of a template. Import it with refresh to add their evidence to';
const EVIDENCE_CUT = 'Not all of the new evidence fits in';

/** A rating that a tester has put as high, or higher, stays. */
function raised(finding: Finding, { severity, content }: ScannedRule): Partial<Finding> {
  if (RISKS.indexOf(riskOf(finding)) >= rankOf(severity)) return {};
  const impact = rankOf(finding.impact) > rankOf(severity) ? finding.impact : severity;
  const { cvss, cvss_score } = content;
  const scoresHigher = (cvss_score ?? 0) > (finding.cvss_score ?? 0);
  return { ...ratingOf(severity), impact, ...(scoresHigher && { cvss, cvss_score }) };
}

/** The rules of a finding's template that no earlier scan had reported. */
function newRulesOf({ source }: Finding, rules: ScannedRule[]): ScannedRule[] {
  const known = new Set(rulesOf(source).map(keyOfRule));
  return rules.filter((rule) => !known.has(keyOfRule(rule)));
}

function evidenceOf({ template, source }: Finding, rules: ScannedRule[]) {
  const [first] = rules;
  return first && !template && rulesOf(source).length === 1 ? first.content : titledEvidence(rules);
}

/** All that a scan does to a live finding whose rules it reports again. */
export function rescan(finding: Finding, rules: ScannedRule[], { refresh, today }: RescanOptions): Rescan {
  const { source } = finding;
  const { worst, hosts } = combined(rules);
  const newRules = newRulesOf(finding, rules);
  const news = {
    isEscalated: rankOf(worst.severity) > rankOf(source?.severity ?? finding.impact),
    isFoundAgain: finding.remediation_stage === 'completed',
  };
  const withHosts = addHosts(finding, hosts);
  if (!refresh) return { ...news, changes: withHosts, warning: newRules.length > 0 ? HAS_NEW_RULES : undefined };
  if (!source || !(news.isEscalated || news.isFoundAgain || newRules.length > 0))
    return { ...news, changes: withHosts };

  const changes: Partial<Finding> = {
    ...withHosts,
    ...(news.isEscalated && raised(finding, worst)),
    ...(news.isFoundAgain && { remediation_stage: null }),
    source: {
      ...source,
      severity: news.isEscalated || news.isFoundAgain ? worst.severity : source.severity,
      other_rules: [...(source.other_rules ?? []), ...newRules.map(ruleOf)],
    },
  };
  const evidence = evidenceOf(finding, news.isEscalated ? rules : newRules);
  const { added, isWhole } = addEvidence({ ...finding, ...changes }, evidence, `Scan of ${today}`);
  return { ...news, changes: { ...changes, ...added }, warning: isWhole ? undefined : EVIDENCE_CUT };
}
