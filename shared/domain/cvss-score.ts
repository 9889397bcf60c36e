// A CommonJS bundle, whose named exports Node cannot see.
import calculator from 'ae-cvss-calculator';

const { Cvss2, Cvss3P0, Cvss3P1, Cvss4P0 } = calculator;
type Calculator = typeof Cvss2 | typeof Cvss3P0 | typeof Cvss3P1 | typeof Cvss4P0;

const CALCULATORS: Record<string, Calculator> = {
  2: Cvss2,
  '2.0': Cvss2,
  '3.0': Cvss3P0,
  3.1: Cvss3P1,
  '4.0': Cvss4P0,
};

/** Version 2 has no prefix of its own; Nessus writes `CVSS2#`, and the NVD puts it in brackets. */
const VECTOR = /^\(?(?:CVSS:?(\d(?:\.\d)?)[/#])?([A-Z:/]+?)\/?\)?$/;

const NOT_DEFINED = ['X', 'ND'];

/** The library also takes `S` (safety), which only a modified metric may be. */
const NOT_BASE_VALUES = [...NOT_DEFINED, 'SC:S', 'SI:S', 'SA:S'];

interface Scores {
  base: number;
  /** With the temporal, threat and environmental metrics, if the vector defines any. */
  adjusted: number | null;
}

/** Scoring is slow, and an import repeats a few vectors thousands of times. */
const remembered = new Map<string, Scores | null>();
const MOST_REMEMBERED = 10_000;

/** The scores of a CVSS 2.0, 3.0, 3.1 or 4.0 vector, or null for text that is no complete vector. */
export function scoresOf(vector: string): Scores | null {
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  const scores = remembered.get(vector) ?? calculate(vector);
  remembered.set(vector, scores);
  return scores;
}

export const baseScoreOf = (vector: string): number | null => scoresOf(vector)?.base ?? null;

function calculate(vector: string): Scores | null {
  const [, version = '2.0', metrics] = VECTOR.exec(vector.replace(/\s/g, '').toUpperCase()) ?? [];
  const Calculator = CALCULATORS[version];
  if (metrics === undefined || Calculator === undefined) return null;

  const cvss = new Calculator();
  const adjustments: (() => void)[] = [];
  const given = new Set(metrics.split('/'));
  for (const [category, components] of cvss.getRegisteredComponents()) {
    for (const component of components) {
      const spell = (value: { shortName: string }) => `${component.shortName}:${value.shortName}`.toUpperCase();
      const value = component.values.find((candidate) => given.has(spell(candidate)));
      if (value !== undefined) given.delete(spell(value));
      if (category.name !== 'base') {
        const adjusts = value && category.name !== 'supplemental' && !NOT_DEFINED.includes(value.shortName);
        if (adjusts) adjustments.push(() => cvss.applyComponent(component, value));
        continue;
      }

      // The library would score an incomplete vector 0.
      if (value === undefined) return null;
      if (NOT_BASE_VALUES.includes(value.shortName) || NOT_BASE_VALUES.includes(spell(value))) return null;
      cvss.applyComponent(component, value);
    }
  }
  const hasUnknownOrContraryMetric = given.size > 0;
  const base = hasUnknownOrContraryMetric ? undefined : cvss.calculateScores().base;
  if (base === undefined) return null;
  for (const adjust of adjustments) adjust();
  return { base, adjusted: adjustments.length > 0 ? cvss.calculateScores().overall : null };
}
