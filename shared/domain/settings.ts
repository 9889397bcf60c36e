import type { Fingerprint } from './entry.ts';
import type { Level } from './levels.ts';
import type { Versioned } from './versioned.ts';

/** The days that a client has to fix a finding, by its risk. A risk that is left out gives no due date. */
export type SlaDays = Partial<Record<Level, number>>;

export const PAPERS = ['A4', 'Letter'] as const;
export type Paper = (typeof PAPERS)[number];

export const LANGUAGES = ['en', 'de', 'fr', 'es', 'pt'] as const;
export type Language = (typeof LANGUAGES)[number];

/** How the firm appears in reports, mail and the portal. */
export interface Identity {
  firm_name: string | null;
  /** `#rrggbb` in lower case, or null for Assay's own. */
  accent_color: string | null;
  paper: Paper;
  /** Of reports. */
  language: Language;
}

export interface Logo extends Versioned, Fingerprint {
  /** Its key in the bucket. */
  object: string;
  content_type: 'image/png' | 'image/jpeg';
}

/** The firm's choices. Its report sections are stored apart, since they may be large. */
export interface Settings extends Identity, Versioned {
  /** For new projects. */
  review_required: boolean;
  sla_days: SlaDays | null;
}

export const DEFAULT_SETTINGS: Settings = {
  version: 0,
  review_required: false,
  sla_days: null,
  firm_name: null,
  accent_color: null,
  paper: 'A4',
  language: 'en',
};
