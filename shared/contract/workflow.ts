import * as z from 'zod';
import { EVERYONE, type Roles, STAFF } from '../access/caller.ts';
import { RISKS } from '../domain/levels.ts';
import { LIMITS } from '../domain/limits.ts';
import { REVIEW_ACTIONS } from '../domain/review.ts';
import { choice, clearable, day, id, listOf, longText, prose, singleLine } from './input.ts';
import { Paging, Totals } from './listing.ts';
import { data } from './output.ts';
import type { Routes } from './route.ts';
import { FindingDetails } from './write-up-output.ts';

const finding = { returns: data(FindingDetails), versioned: true } as const;

/** Those who answer for a risk. */
const ACCEPTERS: Roles = ['admin', 'manager', 'client'];

const HostItem = z.object({
  host: z.string(),
  ports: z.array(z.int()),
  findings_count: z.int(),
  open_count: z.int(),
  highest_risk: z.enum(RISKS).nullable(),
});

/** What becomes of a finding once it is written. The findings function serves these too. */
export const workflowRoutes = {
  reviewFinding: {
    methods: ['POST'],
    path: '/findings/{finding_uuid}/review',
    summary: 'Ask for a review of a finding, approve it, or ask for changes',
    access: { roles: STAFF, on: 'finding' },
    body: z.object({
      action: choice(REVIEW_ACTIONS),
      reviewer_id: clearable(id),
      note: longText(LIMITS.longTextBytes),
    }),
    message: 'Review updated successfully.',
    ...finding,
  },
  acceptRisk: {
    methods: ['PUT'],
    path: '/findings/{finding_uuid}/acceptance',
    summary: "Accept a finding's risk, for good or until a day",
    access: { roles: ACCEPTERS, on: 'finding' },
    body: z.object({ reason: prose(LIMITS.reasonBytes).regex(/\S/), expires_on: clearable(day).default(null) }),
    message: 'Risk accepted successfully.',
    ...finding,
  },
  withdrawAcceptance: {
    methods: ['DELETE'],
    path: '/findings/{finding_uuid}/acceptance',
    summary: "Withdraw the acceptance of a finding's risk",
    access: { roles: ACCEPTERS, on: 'finding' },
    message: 'Acceptance withdrawn successfully.',
    ...finding,
  },
  mergeFindings: {
    methods: ['POST'],
    path: '/findings/{finding_uuid}/merge',
    summary: 'Merge other findings of the project into this one, and delete them',
    access: { roles: STAFF, on: 'finding' },
    body: z.object({ uuids: listOf(z.string(), LIMITS.mergedAtOnce).refine((all) => all.length > 0, 'is required') }),
    message: 'Findings merged successfully.',
    ...finding,
  },
  assignReferences: {
    methods: ['POST'],
    path: '/projects/{project_uuid}/findings/references',
    summary: 'Give references to the released findings that have none, highest risk first',
    access: { roles: STAFF, on: 'project' },
    body: z.object({ prefix: singleLine(LIMITS.prefixCharacters) }),
    message: 'References assigned successfully.',
    returns: z.object({ updated_count: z.int() }),
  },
  listHosts: {
    methods: ['GET'],
    path: '/projects/{project_uuid}/hosts',
    summary: "List the hosts of a project's findings, worst first",
    access: { roles: EVERYONE, on: 'project' },
    query: Paging,
    lists: HostItem,
    returns: Totals,
  },
} as const satisfies Routes;
