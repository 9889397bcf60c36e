import type { FindingSummary } from './finding.ts';
import { blanksOf, fieldsWith, STAFF_ONLY_STATE } from './finding-fields.ts';

/** Who will read a finding. A report is for a client, whoever makes it. */
export type Audience = 'staff' | 'client';

const HIDDEN = { ...blanksOf(fieldsWith('staffOnly')), ...STAFF_ONLY_STATE };

export const STAFF_ONLY_NAMES = Object.keys(HIDDEN);

export const isStaffOnly = (name: string): boolean => Object.hasOwn(HIDDEN, name);

/** For a client, the finding as if staff had never touched their own fields. Such a copy must never be stored. */
export function asSeenBy<Seen extends FindingSummary>(audience: Audience, finding: Seen): Seen {
  return audience === 'staff' ? finding : { ...finding, ...HIDDEN, version: finding.client_version };
}
