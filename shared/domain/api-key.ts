import type { Instant } from './time.ts';
import type { Versioned } from './versioned.ts';

export interface ApiKey extends Versioned {
  id: number;
  user_id: number;
  name: string;
  hash: string;
  hint: string;
  read_only: boolean;
  expires_at: Instant | null;
  /** A browser's key. It passes on no expiry to the keys that it makes. */
  sign_in: boolean;
  last_used_at: Instant | null;
  created_by: number;
  /**
   * The key that this one was made with, that key's own, and so on, oldest first. Those that were revoked by then are
   * left out, but for the oldest. Keys from the first release lack this: the audit log knows theirs.
   */
  ancestors?: number[];
  created_at: Instant;
}

export type KeyTerms = Pick<ApiKey, 'user_id' | 'name' | 'read_only' | 'expires_at' | 'sign_in' | 'ancestors'>;

export const hasExpired = ({ expires_at }: ApiKey, now: Instant): boolean => expires_at !== null && expires_at <= now;
