import * as z from 'zod';
import { STAFF } from '../access/caller.ts';
import { SORTS } from '../domain/finding-sort.ts';
import { LEVELS, RISKS } from '../domain/levels.ts';
import { LIMITS } from '../domain/limits.ts';
import { REVIEW_STATES } from '../domain/review.ts';
import { COUNTED_STAGES } from '../domain/tally.ts';
import { choice, day, flag } from './input.ts';
import { idFilter, search } from './listing.ts';
import { findingStatus } from './write-up-input.ts';

const upTo = (limit: number) => z.string().max(limit, `must not be longer than ${limit} characters`);

const TIMESTAMP = 'must be a timestamp such as 2026-01-31T09:00:00Z';

/** A `+` that was not encoded in the query arrives as a space. */
const timestamp = z
  .preprocess(
    (text) => String(text).replace(/ (?=\d\d:\d\d$)/, '+'),
    z.union([z.iso.datetime({ offset: true }), day], TIMESTAMP),
  )
  .transform((text) => new Date(text).toISOString());

export const Filters = z.object({
  search,
  q: upTo(LIMITS.queryCharacters)
    .describe(
      'Words that must all be in the title, reference, texts, hosts, CVEs or CWEs. `"…"` is a phrase, `#12` a number.',
    )
    .optional(),
  host: upTo(LIMITS.endpointCharacters).trim().describe('A host name or IP address.').optional(),
  status: findingStatus.optional(),
  impact: choice(LEVELS).optional(),
  risk: choice(RISKS).optional(),
  remediation_stage: choice(COUNTED_STAGES).optional(),
  open: flag.optional(),
  released: flag.describe('Whether it has left draft. The dashboard counts only those that have.').optional(),
  accepted: flag.describe('Whether its risk is accepted, and it is not fixed.').optional(),
  overdue: flag.optional(),
  updated_since: timestamp.optional(),
  assignee_id: idFilter,
  review_state: choice(REVIEW_STATES).optional(),
  waiting_for_me: flag
    .describe('Reviews that I am asked for or that anyone may give, and changes asked of me.')
    .optional(),
  deleted: flag.describe('In place of the others, the deleted findings that can still be restored.').optional(),
  sort: choice(SORTS).optional(),
});

export type FindingFilters = z.output<typeof Filters>;

export const STAFF_FILTERS = { assignee_id: STAFF, review_state: STAFF, waiting_for_me: STAFF, deleted: STAFF };
