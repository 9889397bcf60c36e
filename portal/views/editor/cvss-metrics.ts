// A CommonJS bundle, whose named exports Node cannot see.
import library from 'ae-cvss-calculator';

export const VERSIONS = ['3.1', '4.0'] as const;
export type Version = (typeof VERSIONS)[number];

/** A vector's metrics by their short names: `{ AV: 'N' }`. */
export type Choices = Record<string, string>;

export interface Metric {
  code: string;
  name: string;
  group: string;
  options: { code: string; name: string; meaning: string }[];
}

/** In the order in which a vector lists them. */
export function baseMetricsOf(version: Version): Metric[] {
  const cvss = version === '3.1' ? new library.Cvss3P1() : new library.Cvss4P0();
  const [, components = []] = [...cvss.getRegisteredComponents()].find(([{ name }]) => name === 'base') ?? [];
  return components.map(({ shortName, name, subCategory = '', values }) => ({
    code: shortName,
    name,
    group: subCategory,
    options: values
      .filter((value) => value.shortName !== 'X' && !value.hide)
      .map((value) => ({ code: value.shortName, name: value.name, meaning: value.description })),
  }));
}

/** Version 3.0 has the metrics of 3.1. Those of 2.0 mean other things, and are not taken over. */
export function readVector(vector: string): { version: Version; choices: Choices } {
  const [prefix = '', ...metrics] = vector.replace(/[\s()]/g, '').split('/');
  const version = /^CVSS:4/i.test(prefix) ? '4.0' : '3.1';
  const pairs = /^CVSS:[34]/i.test(prefix) ? metrics.map((metric) => metric.split(':')) : [];
  const whole = pairs.filter(([code, value]) => code && value);
  // The values of 4.0's `U` are words, such as `Amber`.
  const spell = (value = '') => value.charAt(0).toUpperCase() + value.slice(1).toLowerCase();
  return {
    version,
    choices: Object.fromEntries(whole.map(([code = '', value]) => [code.toUpperCase(), spell(value)])),
  };
}

/** The base metrics, followed by any others that the vector came with. */
export function writeVector(version: Version, choices: Choices): string {
  const codes = new Set([...baseMetricsOf(version).map(({ code }) => code), ...Object.keys(choices)]);
  return [`CVSS:${version}`, ...[...codes].flatMap((code) => (choices[code] ? `${code}:${choices[code]}` : []))].join(
    '/',
  );
}

export function severityOf(score: number) {
  if (score >= 9) return 'Critical';
  if (score >= 7) return 'High';
  if (score >= 4) return 'Medium';
  return score > 0 ? 'Low' : 'None';
}
