import type { Field } from '../../../shared/csv/columns.ts';
import { keyOf } from './header-names.ts';

/** What is particular to one column of a tool's export. */
export interface ToolColumn {
  target?: Field | 'extra';
  /** Its key in `extra_fields`. */
  keptAs?: string;
  /** The field that it gives in a row that otherwise lacks it. */
  standsInFor?: Field;
  clean?(cell: string): string;
  /** The rows whose cell matches are listed after the sentence. */
  warning?: { when: RegExp; sentence: string };
}

/** A tool whose own CSV export needs more than its headers understood. */
export interface Tool {
  name: string;
  /** Headers that only its export has together. */
  marks: string[];
  columns: Map<string, ToolColumn>;
  clean(cell: string): string;
  /** Tells a cell that is HTML from one that quotes some. */
  html: RegExp;
}

export const EDITOR_HTML = /<\/(p|li|div|pre|td|h[1-6]|strong|em|b|i|a)>|<br ?\/?>/i;

const flagged = (what: string): ToolColumn => ({
  warning: { when: /^true$/i, sentence: `Rows that DefectDojo marks as ${what} were imported like the others` },
});

/** DefectDojo ends a list that it has cut short with three dots. */
const list = (what: string): ToolColumn => ({
  clean: (cell) => cell.replace(/; \.\.\./, '; ').replace(/; $/, ''),
  warning: { when: /; \.\.\./, sentence: `DefectDojo exported only the first ${what} of these rows` },
});

const DEFECT_DOJO: Tool = {
  name: 'DefectDojo',
  marks: ['false_p', 'steps_to_reproduce', 'endpoints'],
  columns: new Map<string, ToolColumn>([
    ['endpoints', { target: 'affected_hosts', ...list('endpoints') }],
    // A link to more about the flaw, and no affected host.
    ['url', { target: 'extra' }],
    ['cvssv3', { target: 'cvss' }],
    ['cvssv3_score', { target: 'cvss_score' }],
    ['cvssv4', { standsInFor: 'cvss' }],
    ['vulnerability_ids', { keptAs: 'cve', ...list('vulnerability ids') }],
    ['cwe', { clean: (cell) => (cell === '0' ? '' : cell.replace(/^\d+$/, 'CWE-$&')) }],
    ['false_p', flagged('false positives')],
    ['duplicate', flagged('duplicates')],
    ['is_mitigated', flagged('mitigated')],
  ]),
  clean: (cell) => cell.replaceAll(' NEWLINE ', '\n'),
  html: /^\s*<(p|ul|ol|h[1-6])>.*<\/(p|ul|ol)>\s*$/is,
};

/** Some versions write the fields as Python prints them. They are then kept as one text. */
function asJsonObject(cell: string): string {
  try {
    JSON.parse(cell);
    return cell;
  } catch {
    return JSON.stringify({ extra_fields: cell });
  }
}

const GHOSTWRITER: Tool = {
  name: 'Ghostwriter',
  marks: ['finding_type', 'host_detection_techniques', 'network_detection_techniques'],
  columns: new Map([['extra_fields', { clean: asJsonObject }]]),
  clean: (cell) => cell,
  html: EDITOR_HTML,
};

export function toolOf(headers: string[]): Tool | undefined {
  const keys = new Set(headers.map(keyOf));
  return [DEFECT_DOJO, GHOSTWRITER].find(({ marks }) => marks.every((mark) => keys.has(keyOf(mark))));
}
