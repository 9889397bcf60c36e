/** The bucket's top-level folders. */
export const FOLDERS = {
  /** Immutable objects that items point to: evidence, reports, and documents too large for the table. */
  data: 'data/',
  /** Direct files, and what passes between functions or belongs to a job under way. They expire. */
  scratch: 'scratch/',
  /** What jobs have answered. They expire after their jobs. */
  results: 'results/',
  /** Raw request bodies that the gateway stored, as `uploads/<user id>/<request id>`. They expire. */
  uploads: 'uploads/',
} as const;

/**
 * How a large upload travels. The edge moves the request to `path`, with its original path and query,
 * percent-encoded as one value, in a header. The gateway stores the body with the request's content type
 * and this metadata, and redirects to `<path>/<request id>`.
 */
export const LARGE_UPLOAD = {
  path: '/uploads',
  metadata: { target: 'target', idempotencyKey: 'idempotency-key' },
} as const;
