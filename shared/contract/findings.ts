import * as z from 'zod';
import { ADMINS, EVERYONE, STAFF } from '../access/caller.ts';
import { FINDING_STATUSES } from '../domain/finding.ts';
import { HISTORY_ACTIONS } from '../domain/history.ts';
import { LEVELS, RISKS } from '../domain/levels.ts';
import { inDigits, LIMITS } from '../domain/limits.ts';
import { COUNTED_STAGES } from '../domain/tally.ts';
import { Filters, STAFF_FILTERS } from './finding-filters.ts';
import { choice, flag, id, listOf, numeric } from './input.ts';
import { idFilter, Paging, paging, Totals } from './listing.ts';
import { countsBy, data, Named, seconds, uuid, WORKBOOK_TYPE } from './output.ts';
import type { Routes } from './route.ts';
import { workflowRoutes } from './workflow.ts';
import { FindingChanges, FindingInput } from './write-up-input.ts';
import { FieldMapping, FindingDetails, FindingItem, FindingItemOrDetails } from './write-up-output.ts';

const Batch = z.object({
  ids: z
    .string()
    .describe(`Up to ${LIMITS.batchUuids} uuids, separated by commas.`)
    .transform((ids) => [...new Set(ids.split(',').map((uuid) => uuid.trim()))].filter(Boolean))
    .pipe(
      z
        .array(z.string())
        .min(1, 'is required')
        .max(LIMITS.batchUuids, `must not have more than ${LIMITS.batchUuids} uuids`),
    ),
});

const Stats = z.object({
  total: z.int(),
  by_status: countsBy(FINDING_STATUSES),
  by_impact: countsBy(LEVELS),
  by_risk: countsBy(RISKS),
  by_remediation_stage: countsBy(COUNTED_STAGES),
});

const HistoryEntry = z.object({
  action: z.enum(HISTORY_ACTIONS),
  user: Named,
  changes: z.record(z.string(), z.object({ from: z.unknown(), to: z.unknown(), truncated: z.boolean().optional() })),
  created_at: seconds,
});

const finding = { returns: data(FindingDetails), versioned: true } as const;
const created = { ...finding, creates: true, message: 'Finding created successfully.' } as const;
const not_found = z.array(z.string());

/** The store holds it to its limit, which depends on the project. */
const order = numeric(z.int('must be a whole number').min(0, 'must not be negative')).describe(
  `Up to ${inDigits(LIMITS.order)}, or up to the highest order that the project has given out.`,
);

export const findingRoutes = {
  listFindings: {
    methods: ['GET'],
    path: '/findings',
    summary: 'List findings across projects',
    access: { roles: EVERYONE, restricted: { ...STAFF_FILTERS, team_id: STAFF } },
    query: Filters.extend({ project_id: idFilter, team_id: idFilter, client_id: idFilter, ...paging }),
    lists: FindingItem,
    returns: Totals,
  },
  listProjectFindings: {
    methods: ['GET'],
    path: '/projects/{project_uuid}/findings',
    summary: "List a project's findings, with statistics",
    access: { roles: EVERYONE, restricted: STAFF_FILTERS, on: 'countedProject' },
    query: Filters.extend({ include: choice(['details']).optional(), ...paging }),
    lists: FindingItemOrDetails,
    returns: Totals.extend({ stats: Stats }),
  },
  exportFindings: {
    methods: ['GET'],
    path: '/projects/{project_uuid}/findings/export',
    summary: "Export a project's findings as CSV, a workbook, JSON or SARIF",
    access: { roles: EVERYONE, restricted: STAFF_FILTERS, on: 'project' },
    query: Filters.extend({ format: choice(['csv', 'xlsx', 'json', 'sarif']).default('csv') }),
    lists: FindingDetails,
    returns: Totals,
    job: 'export',
    files: ['text/csv', WORKBOOK_TYPE, 'application/sarif+json'],
  },
  getFinding: {
    methods: ['GET'],
    path: '/findings/{finding_uuid}',
    summary: 'Get a finding',
    access: { roles: EVERYONE, on: 'finding' },
    ...finding,
  },
  createFinding: {
    methods: ['POST'],
    path: '/projects/{project_uuid}/findings',
    summary: 'Create a finding',
    access: { roles: STAFF, on: 'project' },
    body: FindingInput,
    ...created,
  },
  createFindingFromTemplate: {
    methods: ['POST'],
    path: '/projects/{project_uuid}/findings/template',
    summary: 'Create a finding from a template',
    access: { roles: STAFF, on: 'project' },
    body: FindingChanges.extend({ template_id: id, status: FindingInput.shape.status }),
    ...created,
  },
  updateFinding: {
    methods: ['PUT', 'PATCH'],
    path: '/findings/{finding_uuid}',
    summary: 'Change the given fields of a finding',
    access: { roles: STAFF, on: 'finding' },
    body: FindingChanges,
    message: 'Finding updated successfully.',
    ...finding,
  },
  updateRemediation: {
    methods: ['PATCH'],
    path: '/findings/{finding_uuid}/remediation',
    summary: "Change a finding's remediation stage, guidance or status",
    access: { roles: STAFF, on: 'finding' },
    body: FindingChanges.pick({ remediation_stage: true, remediation: true, status: true }),
    message: 'Remediation updated successfully.',
    ...finding,
  },
  deleteFinding: {
    methods: ['DELETE'],
    path: '/findings/{finding_uuid}',
    summary: 'Delete a finding, or erase it for good',
    access: { roles: STAFF, restricted: { purge: ADMINS }, on: 'deletableFinding' },
    query: z.object({ purge: flag.optional() }),
    message: 'Finding deleted successfully.',
    versioned: true,
  },
  restoreFinding: {
    methods: ['POST'],
    path: '/findings/{finding_uuid}/restore',
    summary: 'Restore a finding deleted in the last 30 days',
    access: { roles: STAFF, on: 'restorableFinding' },
    message: 'Finding restored successfully.',
    ...finding,
  },
  updateFindings: {
    methods: ['PATCH'],
    path: '/findings',
    summary: 'Change many findings',
    access: { roles: STAFF },
    query: Batch,
    body: FindingChanges.pick({
      status: true,
      impact: true,
      probability: true,
      remediation_stage: true,
      due_date: true,
      assignee_id: true,
    }).extend({ review: choice(['request', 'approve']).optional() }),
    message: 'Findings updated successfully.',
    returns: z.object({ updated_count: z.int(), not_found, refused: z.array(z.object({ uuid, message: z.string() })) }),
  },
  deleteFindings: {
    methods: ['DELETE'],
    path: '/findings',
    summary: 'Delete many findings',
    access: { roles: STAFF },
    query: Batch,
    message: 'Findings deleted successfully.',
    returns: z.object({ deleted_count: z.int(), not_found }),
  },
  restoreFindings: {
    methods: ['POST'],
    path: '/findings/restore',
    summary: 'Restore many findings',
    access: { roles: STAFF },
    query: Batch,
    message: 'Findings restored successfully.',
    returns: z.object({ restored_count: z.int(), not_found }),
  },
  reorderFindings: {
    methods: ['PATCH'],
    path: '/projects/{project_uuid}/findings/order',
    summary: "Set the order of a project's findings",
    access: { roles: STAFF, on: 'project' },
    body: z.object({
      findings: listOf(z.object({ uuid: z.string(), order }), LIMITS.reorderEntries),
    }),
    message: 'Findings reordered successfully.',
  },
  getFindingHistory: {
    methods: ['GET'],
    path: '/findings/{finding_uuid}/history',
    summary: 'List the changes to a finding, newest first',
    access: { roles: STAFF, on: 'finding' },
    query: Paging,
    lists: HistoryEntry,
    returns: Totals,
  },
  getFindingFieldMapping: {
    methods: ['GET'],
    path: '/csv/field-mapping',
    summary: 'Describe the columns of a findings CSV',
    access: { roles: STAFF },
    returns: data(FieldMapping),
  },
  ...workflowRoutes,
} as const satisfies Routes;
