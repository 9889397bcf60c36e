import type { Entry } from './entry.ts';
import type { RemediationStage } from './finding.ts';
import type { Instant } from './time.ts';

export const VERDICTS = ['fixed', 'partial', 'not_fixed'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const STAGE_AFTER_VERDICT: Record<Verdict, RemediationStage> = {
  fixed: 'completed',
  partial: 'partial',
  not_fixed: 'requested',
};

export interface Retest extends Entry {
  note: string | null;
  verdict: Verdict | null;
  verdict_note: string | null;
  answered_at: Instant | null;
  /** The first release did not keep it. */
  answerer_id: number | null;
}
