import type { Finding, FindingContent } from '../../../../shared/domain/finding.ts';
import { type Level, RISKS, ratingOf, riskOf } from '../../../../shared/domain/levels.ts';
import type { Day } from '../../../../shared/domain/time.ts';
import { addEvidence, addHosts } from '../draft/fit.ts';
import { rankOf } from '../draft/severity.ts';
import type { ScannedRule } from '../scan.ts';
import { combined } from './combined.ts';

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

/** A rating that a tester has put as high, or higher, stays. */
function raised(finding: Finding, severity: Level, scanned: FindingContent): Partial<Finding> {
  if (RISKS.indexOf(riskOf(finding)) >= rankOf(severity)) return {};
  const impact = rankOf(finding.impact) > rankOf(severity) ? finding.impact : severity;
  const { cvss, cvss_score } = scanned;
  const scoresHigher = (cvss_score ?? 0) > (finding.cvss_score ?? 0);
  return { ...ratingOf(severity), impact, ...(scoresHigher && { cvss, cvss_score }) };
}

/** All that a scan does to a live finding whose rules it reports again. */
export function rescan(finding: Finding, rules: ScannedRule[], { refresh, today }: RescanOptions): Rescan {
  const { source } = finding;
  const { severity, content } = combined(rules);
  const isEscalated = rankOf(severity) > rankOf(source?.severity ?? finding.impact);
  const isFoundAgain = finding.remediation_stage === 'completed';

  const changes: Partial<Finding> = { ...addHosts(finding, content.affected_hosts) };
  let warning: string | undefined;
  if (refresh && (isEscalated || isFoundAgain)) changes.source = source && { ...source, severity };
  if (refresh && isFoundAgain) changes.remediation_stage = null;
  if (refresh && isEscalated) {
    Object.assign(changes, raised(finding, severity, content));
    const { added, isWhole } = addEvidence({ ...finding, ...changes }, content, `Scan of ${today}`);
    Object.assign(changes, added);
    if (!isWhole) warning = 'Not all of the new evidence fits in';
  }
  return { changes: Object.keys(changes).length > 0 ? changes : undefined, isEscalated, isFoundAgain, warning };
}
