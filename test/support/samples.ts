import { unique } from './builders.ts';

export const FINDING = { title: 'Open redirect', impact: 'low', probability: 'low' };

export const PDF = '%PDF-1.7\n%%EOF\n';

/** One pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

export const person = () => ({ name: unique('Person'), email: `${unique('person')}@example.com` });

export const findingsCsv = (rows: number, title = (row: number) => `Row ${row}`) =>
  `title,impact,probability\n${Array.from({ length: rows }, (_, row) => `${title(row + 1)},low,low\n`).join('')}`;

/** A SARIF log of one tool, with a result for each `[rule, file]`. */
export function sarif(...results: [string, string][]) {
  const resultOf = ([ruleId, uri]) => ({
    ruleId,
    level: 'error',
    message: { text: `Breaks ${ruleId}` },
    locations: [{ physicalLocation: { artifactLocation: { uri } } }],
  });
  return JSON.stringify({
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'Linter' } }, results: results.map(resultOf) }],
  });
}
