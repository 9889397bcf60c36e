import type { FreeMap } from './free-map.ts';
import type { SlaDays } from './settings.ts';
import type { Instant } from './time.ts';
import type { Stamped } from './versioned.ts';

export interface Client extends Stamped {
  id: number;
  company_name: string;
  website: string | null;
  address: string | null;
  city: string | null;
  country: string | null;
  industry_id: number | null;
  contact_person_name: string | null;
  contact_person_position: string | null;
  contact_phone: string | null;
  contact_email: string | null;
  color: string | null;
  /** In place of the firm's. */
  sla_days: SlaDays | null;
  deleted_at: Instant | null;
}

export const BLANK_CLIENT = {
  website: null,
  address: null,
  city: null,
  country: null,
  industry_id: null,
  contact_person_name: null,
  contact_person_position: null,
  contact_phone: null,
  contact_email: null,
  color: null,
  sla_days: null,
  deleted_at: null,
} satisfies Partial<Client>;

/** A null value removes its key, and null in place of the map removes them all. */
export function mergeCustomFields(stored: FreeMap, given: FreeMap | null): FreeMap {
  if (given === null) return {};
  return Object.fromEntries(Object.entries({ ...stored, ...given }).filter(([, value]) => value !== null));
}
