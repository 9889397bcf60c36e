import * as z from 'zod';
import { EVERYONE } from '../access/caller.ts';
import { JOB_KINDS, JOB_STATUSES } from '../domain/job.ts';
import { anyMap } from './input.ts';
import { Paging, Totals } from './listing.ts';
import { data, seconds, uuid } from './output.ts';
import type { Routes } from './route.ts';

const JobItem = z
  .object({
    id: uuid,
    kind: z.enum(JOB_KINDS),
    status: z.enum(JOB_STATUSES),
    progress: z.object({ done: z.int(), total: z.int() }).nullable(),
    created_at: seconds,
  })
  .meta({ id: 'JobItem' });

export const JobDetails = JobItem.extend({
  result: z
    .object({ status: z.int(), body: anyMap })
    .nullable()
    .describe("What the request would have answered. An export's `body.data` has the file's `url` and `filename`."),
}).meta({ id: 'Job' });

export const jobRoutes = {
  listJobs: {
    methods: ['GET'],
    path: '/jobs',
    summary: 'List your jobs of the last 7 days, newest first',
    access: { roles: EVERYONE },
    query: Paging,
    lists: JobItem,
    returns: Totals,
  },
  getJob: {
    methods: ['GET'],
    path: '/jobs/{job_uuid}',
    summary: 'Get one of your jobs, with its result once it has ended',
    access: { roles: EVERYONE, on: 'job' },
    returns: data(JobDetails),
  },
} as const satisfies Routes;
