import { scoreAfter } from '../../../../shared/domain/cvss.ts';
import { type AffectedHost, BLANK_FINDING, type FindingContent } from '../../../../shared/domain/finding.ts';
import { type Level, ratingOf } from '../../../../shared/domain/levels.ts';
import { LIMITS } from '../../../../shared/domain/limits.ts';
import { escapeInline } from '../../../../shared/domain/markdown.ts';
import { type Cvss, cvssScore } from './cvss.ts';
import type { Detection, RuleText } from './detection.ts';
import { EvidenceLog } from './evidence.ts';
import { withinLimits } from './fit.ts';
import { cvesIn, cwesIn, MOST_IDENTIFIERS, urlsIn } from './identifiers.ts';
import { codeSpan, cutMarkdown, prose, section } from './markdown.ts';
import { identityOf } from './places.ts';
import type { ScanMemory } from './scan-memory.ts';
import { rankOf } from './severity.ts';
import { detach, oneLine, paragraphs } from './strings.ts';

const MOST_VARIANTS = 100;
const MOST_FIXES = 1000;
const FIX_CHARACTERS = 1000;
const CUT_NOTE = '[Cut on import: the scan says more about this rule than a finding holds.]';

interface Weight {
  severity: Level;
  score: number;
}

const heaviestFirst = (a: Weight, b: Weight) => rankOf(b.severity) - rankOf(a.severity) || b.score - a.score;

interface Variant extends Weight {
  title: string;
  description: string;
  risks: string;
  remediation: string;
  cvss: Cvss;
}

/** All that a scan says of one rule, gathered result by result. */
export class RuleDraft {
  severity: Level = 'informational';
  sharedId: string | undefined;
  readonly #memory: ScanMemory;
  readonly #evidence: EvidenceLog;
  readonly #variants = new Map<string, Variant>();
  readonly #hosts = new Map<string, AffectedHost>();
  readonly #fixes = new Set<string>();
  readonly #lists = { cve: new Set<string>(), cwe: new Set<string>(), references: new Set<string>() };
  #topScore = 0;
  #isCut = false;

  constructor(memory: ScanMemory) {
    this.#memory = memory;
    this.#evidence = new EvidenceLog(memory);
  }

  add({ sharedId, score = 0, variant = '', text, sightings, cves = [], fix = '' }: Detection, severity: Level): void {
    if (rankOf(severity) > rankOf(this.severity)) this.severity = severity;
    this.#topScore = Math.max(this.#topScore, score);
    this.sharedId ??= sharedId && detach(oneLine(sharedId, LIMITS.nameCharacters));
    if (text) this.#describe(oneLine(variant, LIMITS.nameCharacters), { severity, score }, text);
    this.#keep(this.#lists.cve, cvesIn(cves), MOST_IDENTIFIERS);
    if (fix !== '') this.#keep(this.#fixes, [detach(oneLine(fix, FIX_CHARACTERS))], MOST_FIXES);

    for (const { host, evidence, exchanges = [] } of sightings) {
      if (host) this.#addHost(host);
      if (evidence) this.#evidence.addEvidence(evidence, host);
      for (const exchange of exchanges) this.#evidence.addExchange(exchange, host);
    }
  }

  #addHost(host: AffectedHost): void {
    // One past the limit, so that the finding gets its note.
    if (this.#hosts.size > LIMITS.hosts || this.#hosts.has(identityOf(host))) return;
    const kept = this.#memory.keepHost(host);
    this.#hosts.set(kept.identity, kept.host);
  }

  #keep(kept: Set<string>, texts: string[], most: number): void {
    for (const text of texts) {
      if (kept.has(text)) continue;
      if (kept.size === most) {
        this.#isCut = true;
        return;
      }
      this.#memory.chargeRuleText(text.length + 50);
      kept.add(text);
    }
  }

  /** The text that is kept is that of the most severe result. */
  #describe(name: string, weight: Weight, read: () => RuleText): void {
    const known = this.#variants.get(name);
    if (known && heaviestFirst(known, weight) <= 0) return;
    if (!known && this.#variants.size === MOST_VARIANTS) {
      this.#isCut = true;
      return;
    }

    const { title, description, risks = '', remediation = '', cvss, cves = [], cwes = [], references = [] } = read();
    const line = oneLine(title, LIMITS.nameCharacters);
    const wholeTitle = line.endsWith('…') && !description.includes(prose(title)) ? prose(title) : '';
    this.#memory.chargeRuleText(title.length + description.length + risks.length + remediation.length + 500);
    this.#variants.set(detach(name), {
      ...weight,
      title: detach(line),
      description: detach(cutMarkdown(paragraphs(wholeTitle, description), LIMITS.descriptionBytes)),
      risks: detach(risks),
      remediation: detach(remediation),
      cvss: { vector: cvss?.vector ? detach(cvss.vector) : null, score: cvss?.score ?? cvssScore(weight.score) },
    });
    this.#keep(this.#lists.cve, cvesIn(cves), MOST_IDENTIFIERS);
    this.#keep(this.#lists.cwe, cwesIn(cwes), MOST_IDENTIFIERS);
    this.#keep(this.#lists.references, urlsIn(references), MOST_IDENTIFIERS);
  }

  async content(toolName: string, rule: string): Promise<FindingContent> {
    const variants = [...this.#variants.values()].sort(heaviestFirst);
    const cvss = variants[0]?.cvss.vector ?? null;
    const score = await scoreAfter(BLANK_FINDING, { cvss, cvss_score: variants[0]?.cvss.score ?? null });
    const description = textOf(variants, 'description') || `${escapeInline(toolName)} reported rule ${codeSpan(rule)}.`;
    const fixes = [...this.#fixes].map((fix) => `- ${escapeInline(fix)}`).join('\n');
    const lists = Object.entries(this.#lists).filter(([, items]) => items.size > 0);

    return withinLimits({
      ...BLANK_FINDING,
      ...ratingOf(this.severity),
      title: variants[0]?.title || oneLine(`${toolName} rule ${rule}`, LIMITS.nameCharacters),
      description: paragraphs(this.#isCut ? CUT_NOTE : '', description),
      risks: textOf(variants, 'risks'),
      remediation: paragraphs(textOf(variants, 'remediation'), fixes),
      poc: this.#evidence.poc(),
      http_excerpts: this.#evidence.httpExcerpts(),
      cvss,
      cvss_score: score ?? cvssScore(this.#topScore),
      categories: [],
      affected_hosts: [...this.#hosts.values()],
      extra_fields: {
        scanner: toolName,
        rule_id: rule,
        ...Object.fromEntries(lists.map(([name, items]) => [name, [...items]])),
      },
    });
  }
}

/** One text where the variants agree, and otherwise each under its title. */
function textOf(variants: Variant[], field: 'description' | 'risks' | 'remediation'): string {
  const texts = new Set(variants.map((variant) => variant[field]));
  if (texts.size <= 1) return variants[0]?.[field] ?? '';
  return paragraphs(...variants.map((variant) => section(variant.title, variant[field])));
}
