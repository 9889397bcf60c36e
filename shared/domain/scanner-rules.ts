import type { Versioned } from './versioned.ts';

/** Which template each scanner rule belongs to. It follows from the templates, and changes together with them. */
export interface RuleOwners extends Versioned {
  /** Template ids by `ruleKey`. */
  owners: Record<string, number>;
}

export const RULE_LIMITS = { inAll: 20_000, ofTemplate: 1000, characters: 500 } as const;

export const NO_RULE_OWNERS: RuleOwners = { version: 0, owners: {} };

/** `Nessus: 42873` and `nessus:42873` are one rule. Every key has a colon, so none is a property of `Object`. */
export const ruleKey = (rule: string): string => rule.toLowerCase().replace(/\s+/g, ' ').replace(/ ?: ?/g, ':');

export const distinctRules = (rules: string[]): string[] => [
  ...new Map(rules.map((rule) => [ruleKey(rule), rule])).values(),
];

interface Listing {
  id: number;
  scanner_rules: string[];
}

/** The owners once each of the templates has just the rules that it lists. */
export function ownersWith({ owners }: RuleOwners, templates: Listing[]): RuleOwners['owners'] {
  const ids = new Set(templates.map(({ id }) => id));
  return Object.fromEntries([
    ...Object.entries(owners).filter(([, id]) => !ids.has(id)),
    ...templates.flatMap(({ id, scanner_rules }) => scanner_rules.map((rule) => [ruleKey(rule), id])),
  ]);
}
