/** How long the functions wait for things, in milliseconds. */
const WAITS = {
  /** For a conflict or throttling to pass, before the caller is told to come back later. */
  retry: 10_000,
  /** Before a request for a sign-in link is answered. It is longer than sending a mail usually takes. */
  signIn: 600,
  /** Before a message that failed is tried again for the first time. */
  requeue: 5000,
  /** For the next byte from S3. */
  bucket: 20_000,
  /** For the stream to bring an audit entry, before the sweep looks at it. No commit takes as long. */
  stream: 30_000,
  /** For a webhook's receiver to answer. */
  receiver: 10_000,
  /** For a receiver to answer, before it is served apart from the quick ones. */
  slowReceiver: 2000,
  /** Before a delivery that failed is tried again for the first time. */
  redeliver: 5000,
  /** For a function that works on a webhook or a mailbox, before it counts as dead. */
  channel: 30_000,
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
