import { setTimeout as sleep } from 'node:timers/promises';

/** Runs `step` now, and again `pauseMs` after each end, until the function that this returns is called. */
export function repeat(pauseMs: number, step: () => Promise<unknown>, onFault: (error: unknown) => void): () => void {
  const stopping = new AbortController();
  const { signal } = stopping;
  void (async () => {
    while (!signal.aborted) {
      await step().catch((error) => signal.aborted || onFault(error));
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
    }
  })();
  return () => stopping.abort();
}
