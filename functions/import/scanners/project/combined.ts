import type { ScanRule } from '../../../../shared/domain/scan-source.ts';
import { codeSpan, section } from '../draft/markdown.ts';
import { identityOf, labelOf } from '../draft/places.ts';
import { rankOf } from '../draft/severity.ts';
import { paragraphs } from '../draft/strings.ts';
import type { ScannedRule } from '../scan.ts';

// Several rules share a finding if they share a template, or if their findings were merged.

const HOSTS_NAMED = 20;

const worstFirst = (a: ScannedRule, b: ScannedRule) =>
  rankOf(b.severity) - rankOf(a.severity) || (b.content.cvss_score ?? 0) - (a.content.cvss_score ?? 0);

export const ruleOf = ({ tool, rule }: ScanRule): ScanRule => ({ tool, rule });

export function combined(rules: ScannedRule[]) {
  const [worst, ...others] = rules.toSorted(worstFirst);
  if (!worst) throw new Error('A finding was matched with no rule.');
  const known = new Set<string>();
  const hosts = rules
    .flatMap(({ content }) => content.affected_hosts)
    .filter((host) => !known.has(identityOf(host)) && known.add(identityOf(host)));
  return { worst, others, hosts };
}

/** For a rule with no output, where it was found is all the evidence there is. */
function placesOf({ content: { affected_hosts } }: ScannedRule): string {
  const places = affected_hosts.slice(0, HOSTS_NAMED).map((host) => codeSpan(labelOf(host)));
  const more = affected_hosts.length > HOSTS_NAMED ? ' and others' : '';
  return places.length > 0 ? `Found on ${places.join(', ')}${more}.` : 'The scan names no place.';
}

/** The evidence of each rule under the tool's title for it. It may pass the limits. */
export function titledEvidence(rules: ScannedRule[]): { poc: string; http_excerpts: string } {
  const sorted = rules.toSorted(worstFirst);
  return {
    poc: paragraphs(...sorted.map((rule) => section(rule.content.title, rule.content.poc ?? placesOf(rule)))),
    http_excerpts: paragraphs(...sorted.map(({ content }) => content.http_excerpts ?? '')),
  };
}
