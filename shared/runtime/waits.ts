/** How long the functions wait for things, in milliseconds. */
const WAITS = {
  /** For a conflict or throttling to pass, before the caller is told to come back later. */
  retry: 10_000,
  /** Before a request for a sign-in link is answered. It is longer than sending a mail usually takes. */
  signIn: 600,
  /** Before a message that failed is tried again for the first time. */
  requeue: 5000,
  /** For a sign of life from a job's attempt, before another is made. */
  lease: 20_000,
  /** Between two notes of a job's progress. */
  progress: 500,
  /** What is left of the caller's connection when long work is answered with its job instead. */
  beforeTimeout: 5000,
};

export type Waits = Partial<typeof WAITS>;

/** Holds other values as JSON. No stack sets it: it lets a test reach the end of a wait without sitting through it. */
export const WAITS_SETTING = 'ASSAY_WAITS';

export function waitMs(name: keyof Waits): number {
  const changed: Waits = JSON.parse(process.env[WAITS_SETTING] ?? '{}');
  return changed[name] ?? WAITS[name];
}
