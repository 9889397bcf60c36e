import * as z from 'zod';
import { STAFF } from '../access/caller.ts';
import { PROBLEM_KINDS } from '../domain/problem.ts';
import { Paging, Totals } from './listing.ts';
import { uuid } from './output.ts';
import type { Routes } from './route.ts';

const Fix = z
  .object({
    etag: z.string().meta({ description: 'Of the finding or the narrative that was checked.' }),
    edits: z.array(z.object({ start: z.int(), end: z.int(), text: z.string() })),
  })
  .meta({ description: "The parts of the field's text to replace, by their UTF-16 offsets." });

const ProblemItem = z
  .object({
    kind: z.enum(PROBLEM_KINDS),
    finding: z.object({ uuid, number: z.int(), reference: z.string().nullable(), title: z.string() }).nullable(),
    field: z.string(),
    message: z.string(),
    fix: Fix.nullable(),
  })
  .meta({ id: 'Problem' });

export const releaseCheckRoutes = {
  getReleaseCheck: {
    methods: ['GET'],
    path: '/projects/{project_uuid}/release-check',
    summary: 'List what should be put right in the narrative and the findings before a client reads them',
    access: { roles: STAFF, on: 'project' },
    query: Paging,
    lists: ProblemItem,
    returns: Totals,
  },
} as const satisfies Routes;
