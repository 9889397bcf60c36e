import * as z from 'zod';
import { ADMINS, EVERYONE, MANAGEMENT, STAFF } from '../access/caller.ts';
import { anyMap, choice, clearable, email, freeMap, id, name } from './input.ts';
import { idFilter, Paging, paging, search, Totals } from './listing.ts';
import { data, microseconds, optionalText } from './output.ts';
import type { Routes } from './route.ts';
import { SlaDays, slaDaysInput } from './sla-days.ts';
import { InvitedUser, UserDetails } from './user-output.ts';

const website = name.check(z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }));

const ClientInput = z.object({
  company_name: name,
  website: clearable(website),
  address: clearable(name),
  city: clearable(name),
  country: clearable(name),
  industry_id: clearable(id),
  contact_person_name: clearable(name),
  contact_person_position: clearable(name),
  contact_phone: clearable(name),
  contact_email: clearable(email),
  color: clearable(z.string().regex(/^#[0-9a-fA-F]{6}$/, 'must be a colour in the form #RRGGBB')),
  sla_days: slaDaysInput,
  custom_fields: clearable(freeMap),
});

const ClientItem = z
  .object({
    id: z.int(),
    company_name: z.string(),
    website: optionalText,
    address: optionalText,
    city: optionalText,
    country: optionalText,
    industry_id: z.int().nullable(),
    contact_person_name: optionalText,
    contact_person_position: optionalText,
    contact_phone: optionalText,
    contact_email: optionalText,
    color: optionalText,
    sla_days: SlaDays,
    permissions: z.object({ can_view: z.boolean(), can_create: z.boolean(), can_edit_and_delete: z.boolean() }),
    created_at: microseconds,
    updated_at: microseconds,
  })
  .meta({ id: 'ClientItem' });

const ClientDetails = ClientItem.extend({
  custom_fields: anyMap,
  access_status: z.string(),
  projects_count: z.int(),
  users: z.array(UserDetails),
}).meta({ id: 'Client' });

const SORTABLE = ['company_name', 'website', 'contact_person_name', 'contact_email', 'contact_phone'] as const;

const client = { returns: data(ClientDetails), versioned: true } as const;

export const clientRoutes = {
  listClients: {
    methods: ['GET'],
    path: '/clients',
    summary: 'List clients, a page at a time',
    access: { roles: EVERYONE, restricted: { team_id: STAFF } },
    query: z.object({
      search,
      team_id: idFilter,
      sortBy: choice(SORTABLE).default('company_name'),
      sortDirection: choice(['asc', 'desc']).default('asc'),
      ...paging,
    }),
    lists: ClientItem,
    returns: Totals,
  },
  getClient: {
    methods: ['GET'],
    path: '/clients/{client_id}',
    summary: 'Get a client',
    access: { roles: EVERYONE, on: 'client' },
    ...client,
  },
  createClient: {
    methods: ['POST'],
    path: '/clients',
    summary: 'Create a client',
    access: { roles: MANAGEMENT },
    body: ClientInput,
    creates: true,
    message: 'Client created successfully.',
    ...client,
  },
  updateClient: {
    methods: ['PUT', 'PATCH'],
    path: '/clients/{client_id}',
    summary: 'Change the given fields of a client, merging custom fields',
    access: { roles: MANAGEMENT, on: 'client' },
    body: ClientInput.partial(),
    message: 'Client updated successfully.',
    ...client,
  },
  deleteClient: {
    methods: ['DELETE'],
    path: '/clients/{client_id}',
    summary: 'Delete a client that has no active project, and its portal users',
    access: { roles: MANAGEMENT, on: 'client' },
    message: 'Client deleted successfully.',
    versioned: true,
  },
  purgeClient: {
    methods: ['POST'],
    path: '/clients/{client_id}/purge',
    summary: 'Erase a client with its users, projects, findings and files, for good',
    access: { roles: ADMINS, on: 'clientEvenIfDeleted' },
    body: z.object({ confirm: name.describe('The company name.') }),
    job: 'purge',
    message: 'Client erased successfully.',
    returns: data(z.object({ users: z.int(), projects: z.int(), findings: z.int(), files: z.int() })),
  },
  listClientUsers: {
    methods: ['GET'],
    path: '/clients/{client_id}/users',
    summary: "List a client's portal users",
    access: { roles: EVERYONE, on: 'client' },
    query: Paging,
    lists: UserDetails,
    returns: Totals,
  },
  inviteClientUser: {
    methods: ['POST'],
    path: '/clients/{client_id}/users/invite',
    summary: 'Invite a portal user',
    access: { roles: MANAGEMENT, on: 'client' },
    body: z.object({ name, email }),
    creates: true,
    message: 'User invited successfully.',
    returns: data(InvitedUser),
  },
  removeClientUser: {
    methods: ['DELETE'],
    path: '/clients/{client_id}/users/{user_id}',
    summary: 'Remove a portal user',
    access: { roles: MANAGEMENT, on: 'clientUser' },
    message: 'User removed successfully.',
  },
} as const satisfies Routes;
