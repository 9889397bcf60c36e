import type { Query } from '../../state/address.ts';
import { keysOf, RISK_LABELS, STAGE_LABELS, STATUS_LABELS } from '../../text/labels.ts';

interface Reader {
  isStaff: boolean;
  acrossProjects: boolean;
}

interface Parameter {
  /** The value as the menus spell it, or nothing if the API would refuse it. */
  read(text: string): string | undefined;
  only?: (keyof Reader)[];
}

const anyText = (text: string) => text.trim() || undefined;
const positive = (text: string) => (/^[1-9]\d{0,8}$/.test(text) ? text : undefined);
const oneOf = (values: string[]) => (text: string) =>
  values.find((value) => value.toLowerCase() === text.toLowerCase());

const FILTERS = {
  search: { read: anyText },
  risk: { read: oneOf(keysOf(RISK_LABELS)) },
  remediation_stage: { read: oneOf(keysOf(STAGE_LABELS)) },
  status: { read: oneOf(keysOf(STATUS_LABELS)), only: ['isStaff'] },
  overdue: { read: oneOf(['true']) },
  client_id: { read: positive, only: ['isStaff', 'acrossProjects'] },
  team_id: { read: positive, only: ['isStaff', 'acrossProjects'] },
} satisfies Record<string, Parameter>;

type ParameterName = keyof typeof FILTERS | 'page';

const PARAMETERS: Record<ParameterName, Parameter> = { ...FILTERS, page: { read: positive } };

export type Filters = Partial<Record<keyof typeof FILTERS, string>>;

export const NO_FILTERS: Query = Object.fromEntries(keysOf(FILTERS).map((name) => [name, undefined]));

export const isFiltered = (filters: Filters): boolean => Object.values(filters).some(Boolean);

/** What of an address this reader can use, and the changes that would leave just that in it. */
export function validQuery(query: Query, reader: Reader) {
  const valid: Partial<Record<ParameterName, string>> = {};
  const corrections: Query = {};
  for (const name of keysOf(PARAMETERS)) {
    const { read, only = [] } = PARAMETERS[name];
    const given = query[name];
    if (given === undefined) continue;
    const value = only.every((need) => reader[need]) ? read(given) : undefined;
    if (value !== undefined) valid[name] = value;
    if (value !== given) corrections[name] = value;
  }
  return { valid, corrections };
}
