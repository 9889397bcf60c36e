import { withCopiedEvidence } from './evidence.ts';
import { invalid } from './failure.ts';
import { type AffectedHost, contentOf, type Finding } from './finding.ts';
import type { Changes } from './finding-change.ts';
import { brokenMapLimit, extraTexts, type FreeMap, keysNaming } from './free-map.ts';
import { inDigits, LIMITS } from './limits.ts';
import { escapeMarkdown } from './markdown.ts';
import { keyOfRule, rulesOf } from './scan-source.ts';
import { byteLength, jsonBytes } from './text.ts';

/** The first of each. */
function distinct<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

const placeOf = ({ endpoint, port, protocol }: AffectedHost) =>
  JSON.stringify([endpoint, port, protocol?.toLowerCase()]);

/** The finding's own hosts all stay, even two that differ only in their description. */
function mergedHosts(own: AffectedHost[], others: AffectedHost[]): AffectedHost[] {
  const known = new Set(own.map(placeOf));
  return [...own, ...distinct(others, placeOf).filter((host) => !known.has(placeOf(host)))];
}

const identifiersIn = (fields: FreeMap, name: string) =>
  extraTexts(fields, name).flatMap((text) => text.split(/[,;\n]/).flatMap((one) => one.trim() || []));

/** They stay under the finding's own key, and stay text if they were text. */
function mergedIdentifiers(own: FreeMap, others: FreeMap[], name: string): FreeMap {
  const known = new Set(identifiersIn(own, name).map((one) => one.toUpperCase()));
  const given = others.flatMap((fields) => identifiersIn(fields, name));
  const added = distinct(given, (one) => one.toUpperCase()).filter((one) => !known.has(one.toUpperCase()));
  if (added.length === 0) return {};
  const [key = name] = keysNaming(own, name);
  const kept = own[key] ?? [];
  return { [key]: typeof kept === 'string' && kept !== '' ? [kept, ...added].join(', ') : [kept || [], added].flat() };
}

function mergedSource(findings: Finding[]): Finding['source'] {
  const first = findings.find(({ source }) => source)?.source;
  const rules = findings.flatMap(({ source }) => rulesOf(source));
  return first ? { ...first, other_rules: distinct(rules, keyOfRule).slice(1) } : null;
}

function assertFitsMerged(merged: Finding): void {
  const excess = [
    byteLength(merged.poc ?? '') > LIMITS.longTextBytes && `${inDigits(LIMITS.longTextBytes)} bytes of poc`,
    merged.affected_hosts.length > LIMITS.hosts && `${inDigits(LIMITS.hosts)} hosts`,
    merged.categories.length > LIMITS.categories && `${LIMITS.categories} categories`,
    brokenMapLimit(merged.extra_fields) && `${inDigits(LIMITS.mapBytes)} bytes of extra_fields`,
    jsonBytes(contentOf(merged)) > LIMITS.findingBytes && `${inDigits(LIMITS.findingBytes)} bytes as JSON`,
  ].find(Boolean);
  if (excess) throw invalid('uuids', `The merged finding would have more than ${excess}. Merge fewer.`);
}

/** What a finding gains from others. `copyIds` gives the ids that their evidence has once it is copied. */
export function mergeChanges(finding: Finding, others: Finding[], copyIds: Map<number, number>): Changes {
  const proofs = others.flatMap(({ title, poc }) =>
    poc ? `## ${escapeMarkdown(title.replace(/\s+/g, ' '))}\n\n${withCopiedEvidence(poc, copyIds)}` : [],
  );
  const [own, theirs] = [finding.extra_fields, others.map(({ extra_fields }) => extra_fields)];
  const changes = {
    poc: [finding.poc ?? [], proofs].flat().join('\n\n') || null,
    affected_hosts: mergedHosts(
      finding.affected_hosts,
      others.flatMap(({ affected_hosts }) => affected_hosts),
    ),
    categories: [...new Set([finding, ...others].flatMap(({ categories }) => categories))],
    extra_fields: { ...own, ...mergedIdentifiers(own, theirs, 'cve'), ...mergedIdentifiers(own, theirs, 'cwe') },
    source: mergedSource([finding, ...others]),
  };
  assertFitsMerged({ ...finding, ...changes });
  return changes;
}
