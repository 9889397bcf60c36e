/** The bucket's top-level folders. */
export const FOLDERS = {
  /** Immutable objects that items point to: evidence, reports, and documents too large for the table. */
  data: 'data/',
  /** Files on their way to the import or render function, and results on their way back. They expire. */
  scratch: 'scratch/',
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
