import { FINDING_COLUMNS, type Field, TEMPLATE_COLUMNS } from '../../../shared/csv/columns.ts';
import { isStaffOnly, STAFF_ONLY_NAMES } from '../../../shared/domain/staff-only.ts';

export interface Meaning {
  field: Field | 'severity';
  /** Between two columns for one field, the lower rank wins. */
  rank: number;
}

export const RANKS = { own: 0, otherTools: 1, people: 2 } as const;

/** A header without its case, its spacing or the `*` that marks it as required. */
export const keyOf = (header: string): string => header.toLowerCase().replace(/[\s\p{Cf}_\-*:"]/gu, '');

const singularOf = (key: string) => key.replace(/ies$/, 'y').replace(/s(?=$|toreproduce)/, '');

const SEVERITY = { name: 'severity', aliases: [], everydayNames: ['risk', 'rating', 'risk level'] } as const;

const EXACT = new Map<string, Meaning>();
const IN_ANY_NUMBER = new Map<string, Meaning>();
for (const { name: field, aliases = [], everydayNames = [] } of [...FINDING_COLUMNS, ...TEMPLATE_COLUMNS, SEVERITY]) {
  EXACT.set(keyOf(field), { field, rank: RANKS.own });
  for (const alias of aliases) EXACT.set(keyOf(alias), { field, rank: RANKS.otherTools });
  for (const name of everydayNames) IN_ANY_NUMBER.set(singularOf(keyOf(name)), { field, rank: RANKS.people });
}

const LONGEST_KNOWN_HEADER = 100;

export function meaningOf(header: string): Meaning | undefined {
  if (header.length > LONGEST_KNOWN_HEADER) return undefined;
  const key = keyOf(header);
  return EXACT.get(key) ?? IN_ANY_NUMBER.get(singularOf(key));
}

function namesTitleAndLevel(meanings: Meaning[]): boolean {
  const fields = new Set(meanings.map(({ field }) => field));
  return fields.has('title') && (fields.has('impact') || fields.has('probability') || fields.has('severity'));
}

/** The likeness from which cells can be a header. */
export const HEADER = 1_000_000;

/**
 * How much cells look like the header. Everyday words also stand in title lines such as `Name,Acme,Risk,High`, so a
 * header that needs them gives way to a better one further down.
 */
export function likenessOf(cells: string[]): number {
  const meanings = cells.flatMap((cell) => meaningOf(cell) ?? []);
  if (namesTitleAndLevel(meanings.filter(({ rank }) => rank < RANKS.people))) return Infinity;
  return meanings.length + (namesTitleAndLevel(meanings) ? HEADER : 0);
}

const STAFF_ONLY_KEYS = STAFF_ONLY_NAMES.map((name) => singularOf(keyOf(name)));

/** Such a column must not go to `extra_fields`, which clients read. */
export const isStaffOnlyHeader = (header: string): boolean =>
  STAFF_ONLY_KEYS.includes(singularOf(keyOf(header))) || isStaffOnly(meaningOf(header)?.field ?? '');
