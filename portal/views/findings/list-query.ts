import type { Query } from '../../state/address.ts';
import { keysOf, REVIEW_LABELS, RISK_LABELS, SORT_LABELS, STAGE_LABELS, STATUS_LABELS } from '../../text/labels.ts';

interface Reader {
  isStaff: boolean;
  acrossProjects: boolean;
}

interface Parameter {
  /** The value as the menus spell it, or nothing if the API would refuse it. */
  read(text: string): string | undefined;
  only?: (keyof Reader)[];
}

const upTo = (limit: number) => (text: string) => [...text.trim()].slice(0, limit).join('') || undefined;
const oneOf = (values: string[]) => (text: string) =>
  values.find((value) => value.toLowerCase() === text.toLowerCase());

export const positive = (text: string) => (/^[1-9]\d{0,8}$/.test(text) ? text : undefined);

/** Long enough for any search or host name, and short enough for the address of a request. */
const TEXT_CHARACTERS = 255;

const FILTERS = {
  q: { read: upTo(TEXT_CHARACTERS) },
  host: { read: upTo(TEXT_CHARACTERS) },
  risk: { read: oneOf(keysOf(RISK_LABELS)) },
  remediation_stage: { read: oneOf(keysOf(STAGE_LABELS)) },
  open: { read: oneOf(['true', 'false']) },
  overdue: { read: oneOf(['true']) },
  accepted: { read: oneOf(['true']) },
  released: { read: oneOf(['true']), only: ['isStaff'] },
  status: { read: oneOf(keysOf(STATUS_LABELS)), only: ['isStaff'] },
  review_state: { read: oneOf(keysOf(REVIEW_LABELS)), only: ['isStaff'] },
  assignee_id: { read: positive, only: ['isStaff'] },
  waiting_for_me: { read: oneOf(['true']), only: ['isStaff'] },
  deleted: { read: oneOf(['true']), only: ['isStaff'] },
  client_id: { read: positive, only: ['isStaff', 'acrossProjects'] },
  team_id: { read: positive, only: ['isStaff', 'acrossProjects'] },
} satisfies Record<string, Parameter>;

type ParameterName = keyof typeof FILTERS | 'sort' | 'page';

const PARAMETERS: Record<ParameterName, Parameter> = {
  ...FILTERS,
  sort: { read: oneOf(keysOf(SORT_LABELS)) },
  page: { read: positive },
};

export type Filters = Partial<Record<keyof typeof FILTERS, string>>;

/** A client's list opens on what is open, so their address has to say when they want the rest too. */
export const OPEN_OR_NOT = { open: 'any' };

export const NO_FILTERS: Query = {
  ...Object.fromEntries(keysOf(FILTERS).map((name) => [name, undefined])),
  ...OPEN_OR_NOT,
};

export const isFiltered = (filters: Filters): boolean => Object.values(filters).some(Boolean);

/** What of an address this reader can use, and the changes that would leave just that in it. */
export function validQuery(query: Query, reader: Reader) {
  // Bookmarks from an earlier release have `search` for `q`.
  const given: Query = { q: query.search, ...query };
  const valid: Partial<Record<ParameterName, string>> = {};
  for (const name of keysOf(PARAMETERS)) {
    const { read, only = [] } = PARAMETERS[name];
    const value = only.every((need) => reader[need]) ? read(given[name] ?? '') : undefined;
    if (value !== undefined) valid[name] = value;
  }

  const { page, sort, ...filters } = valid;
  const wantsAll = !reader.isStaff && query.open === OPEN_OR_NOT.open;
  if (!reader.isStaff && !wantsAll && !isFiltered(filters)) filters.open = 'true';

  const wanted = { ...filters, sort, page, ...(wantsAll && OPEN_OR_NOT) };
  const wrong = keysOf(PARAMETERS).filter((name) => wanted[name] !== query[name]);
  const corrections: Query = Object.fromEntries(wrong.map((name) => [name, wanted[name]]));
  if ('search' in query) corrections.search = undefined;
  return { filters, sort, page, corrections };
}
