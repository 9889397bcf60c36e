import * as z from 'zod';
import { ADMINS, type Caller, EVERYONE, MANAGEMENT } from '../access/caller.ts';
import { mayInvite } from '../access/policy.ts';
import { LIMITS } from '../domain/limits.ts';
import { NOTIFICATIONS, STAFF_TYPES, TEAM_ROLES, USER_TYPES, type User } from '../domain/user.ts';
import { choice, clearable, day, email, flag, id, listOf, name, withDefault } from './input.ts';
import { idFilter, paging, search, Totals } from './listing.ts';
import { data, Named, seconds } from './output.ts';
import type { Routes } from './route.ts';
import { InvitedUser, UserDetails } from './user-output.ts';

const Me = UserDetails.extend({
  notifications: z.enum(NOTIFICATIONS),
  teams: z.array(Named.extend({ role: z.enum(TEAM_ROLES) })),
  key: z.object({ id: z.int(), read_only: z.boolean() }).describe('The key that made this request.'),
});

const KeyItem = Named.extend({
  user_id: z.int(),
  hint: z.string(),
  read_only: z.boolean(),
  expires_at: seconds.nullable(),
  last_used_at: seconds.nullable(),
  created_by: z.int(),
  created_at: seconds,
}).meta({ id: 'ApiKey' });

const NewKey = KeyItem.extend({ key: z.string().describe('Shown once, and stored only as a hash.') });

const Revoked = z.object({ revoked_count: z.int().describe('How many keys this request revoked.') });

const NOT_A_TIME = 'must be a date or an ISO 8601 time, such as 2030-01-31T12:00:00Z';

const expiry = z
  .union([z.iso.datetime({ offset: true, error: NOT_A_TIME }), day], NOT_A_TIME)
  .transform((time) => new Date(Math.floor(Date.parse(time) / 1000) * 1000).toISOString());

export const tokenForKey = {
  access: 'public',
  body: z.object({ token: name }),
  creates: true,
  secret: true,
  returns: data(NewKey.extend({ user: UserDetails })),
} as const;

export const peopleRoutes = {
  getMe: {
    methods: ['GET'],
    path: '/me',
    summary: 'Describe the caller',
    access: { roles: EVERYONE },
    returns: data(Me),
  },
  updateMe: {
    methods: ['PATCH'],
    path: '/me',
    summary: 'Choose when you are mailed about events',
    access: { roles: EVERYONE },
    body: z.object({ notifications: choice(NOTIFICATIONS) }).partial(),
    message: 'Your choices have been saved.',
    returns: data(Me),
  },
  listUsers: {
    methods: ['GET'],
    path: '/users',
    summary: 'List users',
    access: { roles: MANAGEMENT },
    query: z.object({
      search,
      type: choice(USER_TYPES).optional(),
      invited_by: idFilter,
      team_id: idFilter,
      ...paging,
    }),
    lists: UserDetails,
    returns: Totals,
  },
  getUser: {
    methods: ['GET'],
    path: '/users/{user_id}',
    summary: 'Get a user',
    access: { roles: MANAGEMENT, on: 'user' },
    returns: data(UserDetails),
  },
  createUser: {
    methods: ['POST'],
    path: '/users',
    summary: 'Create a member of staff, and invite them',
    access: { roles: ADMINS },
    body: z.object({ name, email, type: choice(STAFF_TYPES) }),
    creates: true,
    message: 'User created successfully.',
    returns: data(InvitedUser),
  },
  updateUser: {
    methods: ['PUT', 'PATCH'],
    path: '/users/{user_id}',
    summary: 'Change the given fields of a user',
    access: { roles: ADMINS, on: 'user' },
    body: z
      .object({ name, email, type: choice(USER_TYPES), team_ids: clearable(listOf(id, LIMITS.teamsOfUser)) })
      .partial(),
    message: 'User updated successfully.',
    returns: data(UserDetails),
  },
  deleteUser: {
    methods: ['DELETE'],
    path: '/users/{user_id}',
    summary: 'Remove a user',
    access: { roles: ADMINS, on: 'user' },
    query: z.object({ revoke_created_keys: flag.default(false).describe('Also revoke the keys that they made.') }),
    message: 'User removed successfully.',
    returns: Revoked,
  },
  resendInvitation: {
    methods: ['POST'],
    path: '/users/{user_id}/invitation',
    summary: 'Send a fresh invitation, which voids the last',
    access: {
      roles: MANAGEMENT,
      on: 'invitee',
      allow: (caller: Caller, { user }: { user: User }) => mayInvite(caller, user),
    },
    message: 'Invitation renewed successfully.',
    returns: data(InvitedUser),
  },
  acceptInvitation: {
    methods: ['POST'],
    path: '/invitations/accept',
    summary: "Trade an invitation's token for a key",
    message: 'Invitation accepted successfully.',
    ...tokenForKey,
  },
  requestSignIn: {
    methods: ['POST'],
    path: '/sign-in',
    summary: 'Mail a sign-in link',
    access: 'public',
    body: z.object({ email }),
    message: `If that address has an account, a sign-in link is on its way. An address gets at most ${LIMITS.signInLinksAnHour} an hour.`,
  },
  acceptSignIn: {
    methods: ['POST'],
    path: '/sign-in/accept',
    summary: 'Trade a sign-in token for a key that lasts 12 hours',
    message: 'Signed in successfully.',
    ...tokenForKey,
  },
  listKeys: {
    methods: ['GET'],
    path: '/api-keys',
    summary: 'List API keys',
    access: { roles: EVERYONE, restricted: { user_id: ADMINS, created_by: ADMINS } },
    query: z.object({ user_id: idFilter, created_by: idFilter, ...paging }),
    lists: KeyItem,
    returns: Totals,
  },
  createKey: {
    methods: ['POST'],
    path: '/api-keys',
    summary: 'Create an API key',
    access: { roles: EVERYONE, restricted: { user_id: ADMINS } },
    body: z.object({
      name,
      expires_at: clearable(expiry),
      read_only: withDefault(flag, false),
      user_id: clearable(id),
    }),
    creates: true,
    secret: true,
    message: 'API key created successfully. Keep it safe: it is not shown again.',
    returns: data(NewKey),
  },
  revokeKey: {
    methods: ['DELETE'],
    path: '/api-keys/{key_id}',
    summary: 'Revoke an API key',
    access: { roles: EVERYONE, on: 'apiKey' },
    query: z.object({ descendants: flag.default(false).describe('Also revoke the keys made with it, and theirs.') }),
    message: 'API key revoked successfully.',
    returns: Revoked,
  },
} as const satisfies Routes;
