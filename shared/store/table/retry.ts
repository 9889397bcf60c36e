import pRetry from 'p-retry';
import { unavailable } from '../../domain/failure.ts';
import { waitMs } from '../../runtime/waits.ts';

/** Something that an operation had read has changed since. Nothing was written, and it should start again. */
export class StaleError extends Error {
  override readonly name = 'StaleError';
}

/** Repeats work with jittered pauses. Ten seconds after its first failure, the caller is told to come back later. */
export function retryWhile<T>(isPassing: (error: Error) => boolean, work: () => Promise<T>): Promise<T> {
  let deadline: number | undefined;
  return pRetry(work, {
    retries: Number.POSITIVE_INFINITY,
    minTimeout: 8,
    maxTimeout: 1000,
    factor: 1.4,
    randomize: true,
    shouldRetry({ error }) {
      if (!isPassing(error)) return false;
      deadline ??= Date.now() + waitMs('retry');
      if (Date.now() > deadline) throw unavailable(error);
      return true;
    },
  });
}

export const retryWhileStale = <T>(work: () => Promise<T>): Promise<T> =>
  retryWhile((error) => error instanceof StaleError, work);
