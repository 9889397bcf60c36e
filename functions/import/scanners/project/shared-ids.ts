import type { FindingSummary } from '../../../../shared/domain/finding.ts';
import { keyOfRule } from '../../../../shared/domain/scan-source.ts';
import { FROM_EXTENSION } from '../formats/burp.ts';
import type { ScannedRule } from '../scan.ts';

/** Ids that stand for several issues. A file shows others, by reporting one of those issues. */
const SHARED_IDS = new Map([
  ['burp', [FROM_EXTENSION]],
  ['nessus', ['21156', '21157']],
  [
    'zap',
    '6 10019 10020 10032 10033 10035 10036 10038 10044 10049 10050 10054 10055 10063 20019 90004 90005'.split(' '),
  ],
]);

/**
 * Release 0.1.0 made one finding of all the issues that share an id. No rule stands for such a finding now, so a scan
 * cannot say whether it still applies.
 */
export function sharedIdTest(rules: ScannedRule[]): (finding: FindingSummary) => boolean {
  const inFile = new Set(rules.flatMap(({ tool, sharedId }) => (sharedId ? keyOfRule({ tool, rule: sharedId }) : [])));
  return ({ source, title }) => {
    if (!source || source.severity) return false;
    const isAudit = source.tool === 'nessus' && /compliance checks/i.test(title);
    return isAudit || inFile.has(keyOfRule(source)) || (SHARED_IDS.get(source.tool) ?? []).includes(source.rule);
  };
}
