import type { ApiKey } from '../domain/api-key.ts';
import { type Person, personOf, STAFF_TYPES, USER_TYPES, type User, type UserType } from '../domain/user.ts';

/** All of a user that decides what they see. */
export interface Viewer extends Pick<User, 'id' | 'type' | 'client_id' | 'team_ids'> {
  member_of: number[];
}

/** Who is asking, as the authorizer found them at this very request. */
export interface Caller extends Person, Viewer {
  key: Pick<ApiKey, 'id' | 'read_only' | 'expires_at' | 'sign_in'>;
}

export function viewerOf({ id, type, client_id, team_ids, memberships }: User): Viewer {
  return { id, type, client_id, team_ids, member_of: memberships.map(({ team_id }) => team_id) };
}

export function callerOf(user: User, { id, read_only, expires_at, sign_in }: ApiKey): Caller {
  return { ...personOf(user), ...viewerOf(user), key: { id, read_only, expires_at, sign_in } };
}

export type Roles = readonly UserType[];

export const EVERYONE: Roles = USER_TYPES;
export const STAFF: Roles = STAFF_TYPES;
export const MANAGEMENT: Roles = ['admin', 'manager'];
export const ADMINS: Roles = ['admin'];

export const hasRole = (caller: Caller, roles: Roles): boolean => roles.includes(caller.type);
