import type { Instant } from './time.ts';
import { firstVersion, revise, type Stamped } from './versioned.ts';

export const STAFF_TYPES = ['admin', 'manager', 'pentester'] as const;
export const USER_TYPES = [...STAFF_TYPES, 'client'] as const;
export type UserType = (typeof USER_TYPES)[number];

export const TEAM_ROLES = ['team_lead', 'member'] as const;

/** When mail about events comes. */
export const NOTIFICATIONS = ['instant', 'daily', 'off'] as const;

export interface Person {
  id: number;
  name: string;
  email: string;
}

export interface Membership {
  team_id: number;
  role: (typeof TEAM_ROLES)[number];
  joined_at: Instant;
}

export interface MailedToken {
  /** Null once the token is spent or void. */
  hash: string | null;
  sent_at: Instant;
}

export interface User extends Person, Stamped {
  type: UserType;
  /** A portal user's company. */
  client_id: number | null;
  /** The teams whose work a portal user may see, or null for all. */
  team_ids: number[] | null;
  invited_by: number | null;
  memberships: Membership[];
  invitation: (MailedToken & { undelivered?: true }) | null;
  sign_ins: MailedToken[];
  notifications: (typeof NOTIFICATIONS)[number];
  /** The account with which they use single sign-on. */
  sso_subject?: string;
  deleted_at: Instant | null;
}

export const isStaff = ({ type }: { type: UserType }): boolean => type !== 'client';

export const personOf = ({ id, name, email }: Person): Person => ({ id, name, email });

export function newUser(given: Person & Pick<User, 'type'> & Partial<User>, now: Instant): User {
  const blank = { client_id: null, team_ids: null, invited_by: null, invitation: null, deleted_at: null };
  return { ...blank, memberships: [], sign_ins: [], notifications: 'instant', ...given, ...firstVersion(now) };
}

export function withoutTeam(user: User, teamId: number, now: Instant): User {
  return revise(user, { memberships: user.memberships.filter(({ team_id }) => team_id !== teamId) }, now);
}

export const removed = (user: User, now: Instant): User => revise(user, { deleted_at: now, memberships: [] }, now);

export const membershipOf = (user: User, teamId: number): Membership | undefined =>
  user.memberships.find(({ team_id }) => team_id === teamId);
