import type { Level } from './levels.ts';
import type { Versioned } from './versioned.ts';

/** The days that a client has to fix a finding, by its risk. A risk that is left out gives no due date. */
export type SlaDays = Partial<Record<Level, number>>;

/** The firm's choices. */
export interface Settings extends Versioned {
  /** For new projects. */
  review_required: boolean;
  sla_days: SlaDays | null;
}

export const DEFAULT_SETTINGS: Settings = { version: 0, review_required: false, sla_days: null };
