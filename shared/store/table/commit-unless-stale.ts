import { commit } from './commit.ts';
import { StaleError } from './retry.ts';
import type { Write } from './writes.ts';

/** For writes that are not needed if another got there first. Says whether they were stored. */
export async function commitUnlessStale(writes: Write[]): Promise<boolean> {
  try {
    await commit(writes);
    return true;
  } catch (error) {
    if (error instanceof StaleError) return false;
    throw error;
  }
}
