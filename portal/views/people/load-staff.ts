import { STAFF_TYPES } from '../../../shared/domain/user.ts';
import { call } from '../../api/call.ts';

export type StaffType = (typeof STAFF_TYPES)[number];

interface Filters {
  types?: readonly StaffType[];
  search?: string;
}

/** By name. One call for each type, since an admin's whole list would bring every client's users too. */
export async function loadStaff(signal: AbortSignal, { types = STAFF_TYPES, search }: Filters = {}) {
  const lists = await Promise.all(types.map((type) => call('listUsers', { query: { type, search }, signal })));
  return lists.flatMap(({ data }) => data).sort((one, other) => one.name.localeCompare(other.name));
}
