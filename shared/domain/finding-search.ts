import type { Finding } from './finding.ts';
import { TEXT_FIELDS } from './finding-fields.ts';
import { extraTexts } from './free-map.ts';
import { fold } from './text.ts';

/** Words, and phrases in quotes. A quote that never closes is part of its word. */
const TERM = /"([^"]+)"|\S+/g;

function textsOf(finding: Finding): (string | null)[] {
  return [
    finding.title,
    finding.reference,
    ...TEXT_FIELDS.map((field) => finding[field]),
    ...finding.affected_hosts.map(({ endpoint }) => endpoint),
    ...extraTexts(finding.extra_fields, 'cve'),
    ...extraTexts(finding.extra_fields, 'cwe'),
  ];
}

/** What `q` asks for: numbers such as `#12`, and terms that must each be somewhere in a finding's text. */
export function parseSearch(q = '') {
  const numbers: number[] = [];
  const terms = new Set<string>();
  for (const [word, phrase] of q.matchAll(TERM)) {
    if (/^#\d+$/.test(word)) numbers.push(Number(word.slice(1)));
    else terms.add(fold(phrase ?? word));
  }

  function hasTerms(finding: Finding): boolean {
    const texts = textsOf(finding).map((text) => fold(text ?? ''));
    return [...terms].every((term) => texts.some((text) => text.includes(term)));
  }
  return { numbers, hasTerms: terms.size > 0 ? hasTerms : undefined };
}
