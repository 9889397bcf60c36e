import type { FindingContent } from '../../../../shared/domain/finding.ts';
import type { Level } from '../../../../shared/domain/levels.ts';
import { section } from '../draft/markdown.ts';
import { identityOf } from '../draft/places.ts';
import { rankOf } from '../draft/severity.ts';
import { paragraphs } from '../draft/strings.ts';
import type { ScannedRule } from '../scan.ts';

const worstFirst = (a: ScannedRule, b: ScannedRule) =>
  rankOf(b.severity) - rankOf(a.severity) || (b.content.cvss_score ?? 0) - (a.content.cvss_score ?? 0);

/** The worst of the rules that share a finding, with the hosts and evidence of them all. It may pass the limits. */
export function combined(rules: ScannedRule[]): { severity: Level; content: FindingContent } {
  const sorted = rules.toSorted(worstFirst);
  const [worst] = sorted;
  if (!worst) throw new Error('A finding was matched with no rule.');
  if (sorted.length === 1) return worst;

  const contents = sorted.map(({ content }) => content);
  const known = new Set<string>();
  const hosts = contents.flatMap(({ affected_hosts }) => affected_hosts);
  return {
    severity: worst.severity,
    content: {
      ...worst.content,
      affected_hosts: hosts.filter((host) => !known.has(identityOf(host)) && known.add(identityOf(host))),
      poc: paragraphs(...contents.map(({ title, poc }) => section(title, poc ?? ''))),
      http_excerpts: paragraphs(...contents.map(({ http_excerpts }) => http_excerpts ?? '')),
    },
  };
}
