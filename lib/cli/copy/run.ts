import type { Destination } from './destination.ts';
import type { Ledger } from './ledger.ts';
import type { Source } from './source.ts';

/** What every step of a copy works with. */
export interface Run {
  source: Source;
  destination: Destination;
  ledger: Ledger;
  categoryNamed(name: string): Promise<number>;
  projectTypeNamed(name: string): Promise<number>;
}

/** Few enough requests at once for a source that limits its rate. */
export const AT_ONCE = { concurrency: 4 };
