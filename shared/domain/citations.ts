import type { FreeMap } from './free-map.ts';

export type Citation = 'cve' | 'cwe' | 'reference';

/**
 * A finding's CVEs, CWEs or references. A scan keeps them in `extra_fields` as lists, and a spreadsheet as text under
 * its own header, such as `CVEs`.
 */
export function citationsIn(extraFields: FreeMap, kind: Citation): string[] {
  const separator = kind === 'reference' ? /[\r\n]/ : /[\r\n,;]/;
  const texts = Object.entries(extraFields)
    .filter(([key]) => key.toLowerCase().replace(/s$/, '') === kind)
    .flatMap(([, value]) => (typeof value === 'string' ? value.split(separator) : [value].flat()))
    .filter((text) => typeof text === 'string');
  return [...new Set(texts.map((text) => text.trim()))].filter((text) => text !== '');
}
