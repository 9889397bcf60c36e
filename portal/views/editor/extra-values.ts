import type { FreeMap } from '../../../shared/domain/free-map.ts';

/** One of `extra_fields`, as a form holds it. */
export interface ExtraRow {
  name: string;
  text: string;
  /** The JSON that the text was made from, which is saved again if the text is left alone. */
  stored?: unknown;
  /** Its name was typed in this form. */
  isNamedHere?: true;
}

/** The extra fields that scans write and reports print. Each is a list of text. */
export const KNOWN_EXTRAS = { cve: 'CVE', cwe: 'CWE', references: 'References' };

export type KnownExtra = keyof typeof KNOWN_EXTRAS;

export const isKnownExtra = (name: string): name is KnownExtra => Object.hasOwn(KNOWN_EXTRAS, name);

export const isTextList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

export function extraText(name: string, value: unknown): string {
  if (isTextList(value)) return value.join(name === 'cve' || name === 'cwe' ? ', ' : '\n');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export const rowsOf = (map: FreeMap): ExtraRow[] =>
  Object.entries(map).map(([name, stored]) => ({ name, text: extraText(name, stored), stored }));

/** `cve 2021-44228` is `CVE-2021-44228`, and `79` is `CWE-79`. Anything else stays as typed. */
function identifiersIn(text: string, prefix: string): string[] {
  const shape = new RegExp(`^(?:${prefix}[-: ]?)?(\\d[\\d-]*)$`, 'i');
  const words = text.split(/[,;\n]|(?<=\d)\s+/).map((word) => word.trim().replace(shape, `${prefix}-$1`));
  return [...new Set(words.filter(Boolean))];
}

/** A changed value keeps its type where the text allows. A known field that is emptied has none. */
function valueIn({ name, text, stored }: ExtraRow): unknown {
  if (stored !== undefined && text === extraText(name, stored)) return stored;
  if (isKnownExtra(name) && text.trim() === '') return undefined;
  if (name === 'cve' || name === 'cwe') return identifiersIn(text, KNOWN_EXTRAS[name]);
  if (name === 'references' || isTextList(stored)) return text.split('\n').flatMap((line) => line.trim() || []);
  if (stored === undefined || typeof stored === 'string') return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const filled = (rows: ExtraRow[]) =>
  rows.filter((row) => (row.name || row.text || row.stored !== undefined) && valueIn(row) !== undefined);

export function mapOf(rows: ExtraRow[]): FreeMap {
  return Object.fromEntries(filled(rows).map((row) => [row.name, valueIn(row)]));
}

/** What would lose a value if the rows became a map. */
export function faultOf(rows: ExtraRow[]): string | undefined {
  const names = filled(rows).map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (rows.some(({ name, text, stored }) => !name.trim() && text && stored === undefined)) {
    return 'An extra field has a value but no name.';
  }
  return twice === undefined ? undefined : `Two extra fields are called “${twice}”.`;
}
