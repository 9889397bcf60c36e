import { groupBy } from '../../../shared/domain/collections.ts';
import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Body, FindingItem } from '../../api/types.ts';
import type { BatchAnswer } from './batches.ts';

export interface Step {
  findings: FindingItem[];
  send(ids: string): Promise<BatchAnswer>;
}

export interface BulkChange {
  /** As in "20 findings deleted". */
  verb: string;
  send: Step['send'];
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

async function restore(ids: string): Promise<BatchAnswer> {
  const not_found: string[] = [];
  for (const finding_uuid of ids.split(',')) {
    await call('restoreFinding', { path: { finding_uuid } }).catch((error) => {
      if (!hasStatus(error, 404)) throw error;
      not_found.push(finding_uuid);
    });
  }
  return { not_found };
}

export const deletion: BulkChange = {
  verb: 'deleted',
  send: (ids) => call('deleteFindings', { query: { ids } }),
  reverse: (findings) => [{ findings, send: restore }],
};
