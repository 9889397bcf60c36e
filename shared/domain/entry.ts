import type { Instant } from './time.ts';
import type { Versioned } from './versioned.ts';

/** Something that a user has added: a comment, a retest, a file. */
export interface Entry extends Versioned {
  id: number;
  user_id: number;
  created_at: Instant;
}

export interface Fingerprint {
  size: number;
  sha256: string;
}

export interface FileEntry extends Entry, Fingerprint {
  /** Its key in the bucket. */
  object: string;
}
