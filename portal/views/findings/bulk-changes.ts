import { groupBy } from '../../../shared/domain/collections.ts';
import type { ReviewAction } from '../../../shared/domain/review.ts';
import { ApiError } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Body, FindingItem } from '../../api/types.ts';
import type { ReviewBody } from '../review/review-fields.tsx';
import type { BatchAnswer } from './batches.ts';

export interface Step {
  findings: FindingItem[];
  send(ids: string): Promise<BatchAnswer>;
}

export interface BulkChange {
  /** As in "20 findings deleted". */
  verb: string;
  send: Step['send'];
  /** How many `send` takes at once, if not a whole batch. */
  size?: number;
  /** Each step must be harmless for a finding that the change never reached, and when repeated. */
  reverse?(findings: FindingItem[]): Step[];
}

type Triage = Body<'updateFindings'>;

const update = (body: Triage) => (ids: string) => call('updateFindings', { query: { ids }, body });

/** Undoing it gives each finding the values that the list showed, in the changed fields only. */
export function triage(changes: Triage): BulkChange {
  const earlierValues = (finding: FindingItem): Triage =>
    Object.fromEntries(Object.entries(finding).filter(([field]) => field in changes));
  return {
    verb: 'updated',
    send: update(changes),
    reverse: (findings) =>
      [...groupBy(findings, (finding) => JSON.stringify(earlierValues(finding))).values()].map((alike) => ({
        findings: alike,
        send: update(earlierValues(alike[0])),
      })),
  };
}

const REVIEW_VERBS: Record<ReviewAction, string> = {
  request: 'sent for review',
  approve: 'approved',
  request_changes: 'sent back for changes',
};

/** The statuses with which the API turns down a review of one finding, and not of the next. */
const REFUSALS = [403, 409, 422];

async function reviewOne(uuid: string, body: ReviewBody): Promise<BatchAnswer> {
  try {
    await call('reviewFinding', { path: { finding_uuid: uuid }, body });
    return { not_found: [] };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) return { not_found: [uuid] };
    if (!REFUSALS.includes(error.status)) throw error;
    const message = error.fields.reviewer_id ? 'The reviewer does not see its project.' : error.message;
    return { not_found: [], refused: [{ uuid, message }] };
  }
}

/** The API's batch takes no note, reviewer or request for changes, so those go one finding at a time. */
export function review(body: ReviewBody): BulkChange {
  const { action, reviewer_id, note } = body;
  const verb = REVIEW_VERBS[action];
  if (action !== 'request_changes' && !reviewer_id && !note) return { verb, send: update({ review: action }) };
  return { verb, size: 1, send: (uuid) => reviewOne(uuid, body) };
}

const remove = (ids: string) => call('deleteFindings', { query: { ids } });
const restore = (ids: string) => call('restoreFindings', { query: { ids } });

export const deletion: BulkChange = {
  verb: 'deleted',
  send: remove,
  reverse: (findings) => [{ findings, send: restore }],
};

export const restoration: BulkChange = {
  verb: 'restored',
  send: restore,
  reverse: (findings) => [{ findings, send: remove }],
};
