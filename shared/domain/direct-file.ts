import type { Instant } from './time.ts';
import type { Versioned } from './versioned.ts';

/** A file that a user has announced, and then sends straight to the bucket. */
export interface DirectFile extends Versioned {
  id: string;
  user_id: number;
  filename: string;
  content_type: string;
  size: number;
  expires_at: Instant;
  /** Set by the commit that used it, to what identifies that request's repeats. */
  used_by: string | null;
}
