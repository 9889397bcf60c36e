import type { Entry } from './entry.ts';
import type { Instant } from './time.ts';

export interface Comment extends Entry {
  body: string;
  internal: boolean;
  edited_at: Instant | null;
}
