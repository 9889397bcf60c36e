import * as z from 'zod';
import { ADMINS, STAFF } from '../access/caller.ts';
import { LEVELS } from '../domain/levels.ts';
import { LIMITS } from '../domain/limits.ts';
import { PROJECT_STATUSES } from '../domain/project.ts';
import { TEAM_ROLES, USER_TYPES } from '../domain/user.ts';
import { choice, longText, name, withDefault } from './input.ts';
import { Paging, paging, search, Totals } from './listing.ts';
import { countsBy, data, microseconds, Named, optionalText, Person, ProjectName } from './output.ts';
import type { Routes } from './route.ts';

const TeamInput = z.object({ name, description: longText(LIMITS.descriptionBytes) });

const membership = { role: z.enum(TEAM_ROLES), joined_at: microseconds };

const TeamItem = Named.extend({
  description: optionalText,
  members_count: z.int(),
  active_projects: z.int(),
  created_at: microseconds,
}).meta({ id: 'TeamItem' });

const TeamDetails = TeamItem.extend({
  completed_projects: z.int(),
  total_findings: z.int(),
  members: z.array(Person.extend({ ...membership, type: z.enum(USER_TYPES) })),
  recent_projects: z.array(ProjectName.extend({ status: z.enum(PROJECT_STATUSES), created_at: microseconds })),
  updated_at: microseconds,
}).meta({ id: 'Team' });

const TeamStatistics = z.object({
  team_id: z.int(),
  team_name: z.string(),
  time_period: z.literal('last_30_days'),
  statistics: z.object({
    projects: z.object({ total: z.int(), active: z.int(), completed: z.int(), avg_completion_time_days: z.int() }),
    findings: z.object({ total: z.int(), by_severity: countsBy(LEVELS), avg_per_project: z.number() }),
    activity: z.object({ projects_created: z.int(), findings_added: z.int(), reports_generated: z.int() }),
  }),
  generated_at: microseconds,
});

const teamList = { query: z.object({ search, ...paging }), lists: TeamItem, returns: Totals } as const;

export const teamRoutes = {
  listTeams: {
    methods: ['GET'],
    path: '/teams',
    summary: 'List teams by name',
    access: { roles: STAFF },
    ...teamList,
  },
  listTeamsByPage: {
    methods: ['GET'],
    path: '/teams/paginated',
    summary: 'List teams by name, a page at a time',
    access: { roles: STAFF },
    ...teamList,
  },
  listOwnTeams: {
    methods: ['GET'],
    path: '/teams/my',
    summary: 'List the teams that the caller belongs to',
    access: { roles: STAFF },
    query: Paging,
    lists: Named.extend({ description: optionalText, ...membership }),
    returns: Totals,
  },
  getTeam: {
    methods: ['GET'],
    path: '/teams/{team_id}',
    summary: 'Get a team',
    access: { roles: STAFF, on: 'team' },
    returns: data(TeamDetails),
  },
  getTeamStatistics: {
    methods: ['GET'],
    path: '/teams/{team_id}/stats',
    summary: "Get a team's statistics",
    access: { roles: STAFF, on: 'team' },
    returns: data(TeamStatistics),
  },
  createTeam: {
    methods: ['POST'],
    path: '/teams',
    summary: 'Create a team',
    access: { roles: ADMINS },
    body: TeamInput,
    creates: true,
    message: 'Team created successfully.',
    returns: data(TeamDetails),
  },
  updateTeam: {
    methods: ['PUT', 'PATCH'],
    path: '/teams/{team_id}',
    summary: 'Change the given fields of a team',
    access: { roles: ADMINS, on: 'team' },
    body: TeamInput.partial(),
    message: 'Team updated successfully.',
    returns: data(TeamDetails),
  },
  deleteTeam: {
    methods: ['DELETE'],
    path: '/teams/{team_id}',
    summary: 'Delete a team that has no projects',
    access: { roles: ADMINS, on: 'team' },
    message: 'Team deleted successfully.',
  },
  addTeamMember: {
    methods: ['PUT'],
    path: '/teams/{team_id}/members/{user_id}',
    summary: 'Add a member to a team, or change their role',
    access: { roles: ADMINS, on: 'teamMember' },
    body: z.object({ role: withDefault(choice(TEAM_ROLES), 'member') }),
    message: 'Team member saved successfully.',
    returns: data(Person.extend(membership)),
  },
  removeTeamMember: {
    methods: ['DELETE'],
    path: '/teams/{team_id}/members/{user_id}',
    summary: 'Remove a member from a team',
    access: { roles: ADMINS, on: 'teamMember' },
    message: 'Team member removed successfully.',
  },
} as const satisfies Routes;
