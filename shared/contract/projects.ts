import * as z from 'zod';
import { type Caller, EVERYONE, MANAGEMENT, STAFF } from '../access/caller.ts';
import { maySetStatus } from '../access/policy.ts';
import type { ProjectTarget } from '../access/targets.ts';
import type { FreeMap } from '../domain/free-map.ts';
import { LEVELS } from '../domain/levels.ts';
import { LIMITS } from '../domain/limits.ts';
import { PROJECT_STATUSES } from '../domain/project.ts';
import { choice, clearable, clearableList, day, flag, id, line, longText, name, withDefault } from './input.ts';
import { idFilter, paging, search, Totals } from './listing.ts';
import { narrativeRoutes } from './narrative.ts';
import { countsBy, data, Named, optionalDay, optionalText, Person, ProjectName, seconds, uuid } from './output.ts';
import { releaseCheckRoutes } from './release-check.ts';
import type { Routes } from './route.ts';

const status = choice(PROJECT_STATUSES);
const scopeList = clearableList(line(LIMITS.endpointCharacters), LIMITS.scopeEntries);

const ProjectChanges = z.object({
  name: name.optional(),
  description: longText(LIMITS.descriptionBytes),
  executive_summary: longText(LIMITS.longTextBytes),
  scope: clearable(z.object({ in_scope: scopeList, out_of_scope: scopeList })),
  status: status.optional(),
  start_date: clearable(day),
  end_date: clearable(day),
  client_visible: flag.optional(),
  review_required: flag.optional(),
  client_id: clearable(id),
  team_id: clearable(id),
  type_id: id.optional(),
});
export type ProjectChanges = z.output<typeof ProjectChanges>;

const ProjectInput = ProjectChanges.extend({
  name,
  status: withDefault(status, 'not_started'),
  client_visible: withDefault(flag, true),
  type_id: withDefault(id, 1),
});

const ProjectItem = ProjectName.extend({
  description: optionalText,
  status: z.enum(PROJECT_STATUSES),
  start_date: optionalDay,
  end_date: optionalDay,
  client_visible: z.boolean(),
  review_required: z.boolean(),
  previous_project: z.object({ uuid, name: z.string() }).nullable(),
  open: countsBy(LEVELS),
  client_id: z.int().nullable(),
  team_id: z.int().nullable(),
  type_id: z.int(),
  client: Named.nullable(),
  team: Named.nullable(),
  project_type: Named.nullable(),
  findings_count: z.int(),
  created_at: seconds,
  updated_at: seconds,
  deleted_at: seconds.nullable(),
}).meta({ id: 'ProjectItem' });

const ProjectDetails = ProjectItem.extend({
  scope: z.object({ in_scope: z.array(z.string()), out_of_scope: z.array(z.string()) }),
  executive_summary: optionalText,
  members: z.array(Person),
}).meta({ id: 'Project' });

const Numbers = z.object({
  open: countsBy(LEVELS),
  overdue: z.int(),
  accepted: z.int(),
  fixed: z.int(),
  mean_days_to_fix: z.number().nullable(),
});

const project = { returns: data(ProjectDetails), versioned: true } as const;

export const projectRoutes = {
  listProjects: {
    methods: ['GET'],
    path: '/projects',
    summary: 'List projects, newest first',
    access: { roles: EVERYONE, restricted: { team_id: STAFF } },
    query: z.object({
      search,
      status: status.optional(),
      team_id: idFilter,
      client_id: idFilter,
      with_trashed: flag.optional(),
      ...paging,
    }),
    lists: ProjectItem,
    returns: Totals,
  },
  getProject: {
    methods: ['GET'],
    path: '/projects/{project_uuid}',
    summary: 'Get a project',
    access: { roles: EVERYONE, on: 'project' },
    ...project,
  },
  createProject: {
    methods: ['POST'],
    path: '/projects',
    summary: 'Create a project',
    access: { roles: MANAGEMENT },
    body: ProjectInput,
    creates: true,
    message: 'Project created successfully.',
    ...project,
  },
  updateProject: {
    methods: ['PUT', 'PATCH'],
    path: '/projects/{project_uuid}',
    summary: 'Change the given fields of a project',
    access: { roles: MANAGEMENT, on: 'project' },
    body: ProjectChanges,
    message: 'Project updated successfully.',
    ...project,
  },
  setProjectStatus: {
    methods: ['POST'],
    path: '/projects/{project_uuid}/status',
    summary: "Set a project's status",
    access: {
      roles: STAFF,
      on: 'project',
      allow: (caller: Caller, target: ProjectTarget, body: FreeMap) =>
        maySetStatus(caller, target.project.status, status.safeParse(body.status).data),
    },
    body: z.object({ status }),
    message: 'Project status updated successfully.',
    ...project,
  },
  deleteProject: {
    methods: ['DELETE'],
    path: '/projects/{project_uuid}',
    summary: 'Delete a project, which hides its findings',
    access: { roles: MANAGEMENT, on: 'project' },
    message: 'Project deleted successfully.',
    versioned: true,
  },
  restoreProject: {
    methods: ['POST'],
    path: '/projects/{project_uuid}/restore',
    summary: 'Restore a deleted project',
    access: { roles: MANAGEMENT, on: 'projectEvenIfDeleted' },
    message: 'Project restored successfully.',
    ...project,
  },
  followUpProject: {
    methods: ['POST'],
    path: '/projects/{project_uuid}/follow-up',
    summary: 'Start the next test of a project, with copies of its findings',
    access: { roles: MANAGEMENT, on: 'project' },
    body: z.object({ name, findings: withDefault(choice(['open', 'all', 'none']), 'open') }),
    creates: true,
    job: 'follow-up',
    message: 'Follow-up created successfully.',
    ...project,
  },
  getDashboard: {
    methods: ['GET'],
    path: '/dashboard',
    summary: 'Count the released findings that are open, overdue, accepted and fixed, for each client',
    access: { roles: EVERYONE, restricted: { team_id: STAFF } },
    query: z.object({ client_id: idFilter, team_id: idFilter }),
    returns: data(z.object({ totals: Numbers, clients: z.array(Named.extend(Numbers.shape)) })),
  },
  assignTester: {
    methods: ['PUT'],
    path: '/projects/{project_uuid}/members/{user_id}',
    summary: 'Assign a pentester to a project',
    access: { roles: MANAGEMENT, on: 'projectMember' },
    message: 'Pentester assigned successfully.',
    ...project,
  },
  unassignTester: {
    methods: ['DELETE'],
    path: '/projects/{project_uuid}/members/{user_id}',
    summary: 'Take a pentester off a project',
    access: { roles: MANAGEMENT, on: 'projectMember' },
    message: 'Pentester removed successfully.',
    ...project,
  },
  ...narrativeRoutes,
  ...releaseCheckRoutes,
} as const satisfies Routes;
