import { groupBy } from '../../../../shared/domain/collections.ts';
import type { FindingSummary } from '../../../../shared/domain/finding.ts';
import type { Level } from '../../../../shared/domain/levels.ts';
import { keyOfRule, rulesOf } from '../../../../shared/domain/scan-source.ts';
import { isLive } from '../../../../shared/domain/versioned.ts';
import { rankOf } from '../draft/severity.ts';
import type { Scan, ScannedRule } from '../scan.ts';
import { sharedIdTest } from './shared-ids.ts';

export interface Matches {
  /** Rules that no finding stands for. */
  fresh: ScannedRule[];
  /** The findings, deleted ones too, that the file reports again, each with its rules. */
  reported: Map<FindingSummary, ScannedRule[]>;
  absent: FindingSummary[];
}

export interface MatchOptions {
  minSeverity: Level;
  templateIdOf(rule: ScannedRule): number | undefined;
}

const deletedThenLive = (findings: FindingSummary[]) => [
  findings.filter((finding) => !isLive(finding)),
  findings.filter(isLive),
];

/** Where several findings have a rule, a live one comes first, and then the one that was made for it. */
function findingsByRule(findings: FindingSummary[]): Map<string, FindingSummary> {
  const byRule = new Map<string, FindingSummary>();
  for (const group of deletedThenLive(findings)) {
    for (const finding of group) {
      for (const rule of finding.source?.other_rules ?? []) byRule.set(keyOfRule(rule), finding);
    }
    for (const finding of group) {
      if (finding.source) byRule.set(keyOfRule(finding.source), finding);
    }
  }
  return byRule;
}

/** Sorts a scan's rules against the findings that earlier scans made in the project. */
export function match(scan: Scan, earlier: FindingSummary[], { minSeverity, templateIdOf }: MatchOptions): Matches {
  const byRule = findingsByRule(earlier);
  const byTemplate = new Map(
    deletedThenLive(earlier)
      .flat()
      .map((finding) => [finding.template?.id ?? null, finding]),
  );
  const findingFor = (rule: ScannedRule) => {
    const templateId = templateIdOf(rule);
    return byRule.get(keyOfRule(rule)) ?? (templateId === undefined ? undefined : byTemplate.get(templateId));
  };

  const wanted = groupBy(
    scan.rules.filter(({ severity }) => rankOf(severity) >= rankOf(minSeverity)),
    findingFor,
  );
  const reported: Matches['reported'] = new Map();
  for (const finding of earlier) {
    const rules = wanted.get(finding);
    if (rules) reported.set(finding, rules);
  }

  const inFile = new Set([...scan.rules, ...scan.unrated].map(keyOfRule));
  const seen = new Set(scan.rules.map(findingFor));
  const hasSharedId = sharedIdTest(scan.rules);
  const isAbsent = (finding: FindingSummary) => {
    const rules = rulesOf(finding.source);
    const isOfTool = rules.some(({ tool }) => scan.tools.includes(tool));
    const isInFile = seen.has(finding) || rules.some((rule) => inFile.has(keyOfRule(rule)));
    return isOfTool && !isInFile && !hasSharedId(finding);
  };
  const absent = scan.isPartial ? [] : earlier.filter(isLive).filter(isAbsent);
  return { fresh: wanted.get(undefined) ?? [], reported, absent };
}
