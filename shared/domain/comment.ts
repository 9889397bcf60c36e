import type { Entry } from './entry.ts';

export interface Comment extends Entry {
  body: string;
  internal: boolean;
}
