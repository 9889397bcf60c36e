import type { FieldErrors } from '../domain/failure.ts';

interface Details {
  request?: string;
  fields?: FieldErrors;
  requestId?: string;
  retryAfterSeconds?: number;
  cause?: unknown;
}

/** The API refused a call, or gave no whole answer to it. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  /** 0 when no answer came, in which case a write may or may not have been made. */
  readonly status: number;
  /** The method and the address, without its query. */
  readonly request?: string;
  /** What is wrong with each field of the input. */
  readonly fields: FieldErrors;
  /** Finds the request in the instance's logs. */
  readonly requestId?: string;
  readonly retryAfterSeconds?: number;

  constructor(
    status: number,
    message: string,
    { request, fields = {}, requestId, retryAfterSeconds, cause }: Details = {},
  ) {
    super(message, { cause });
    this.status = status;
    this.request = request;
    this.fields = fields;
    this.requestId = requestId;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;

export const unreachable = (request: string, cause: unknown): ApiError =>
  new ApiError(0, 'The server could not be reached. Check your connection and try again.', { request, cause });

export const unanswered = (request: string): ApiError =>
  new ApiError(0, 'The server did not answer in time. Check your connection and try again.', { request });

/** A proxy on the way may answer in a format of its own, so the body may be anything. */
export function refusalOf(request: string, status: number, body: unknown, headers: Headers): ApiError {
  const { message, errors = {} }: { message?: string; errors?: FieldErrors } = Object(body);
  const reason = Object.values(Object(errors)).flat().join(' ') || message;
  return new ApiError(status, reason || `The server answered with an error (${status}). Try again in a moment.`, {
    request,
    fields: errors,
    requestId: headers.get('X-Request-Id') ?? undefined,
    retryAfterSeconds: secondsIn(headers.get('Retry-After') ?? ''),
  });
}

/** `Retry-After` is a number of seconds or a date. */
function secondsIn(retryAfter: string): number | undefined {
  const seconds = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return seconds >= 0 ? seconds : undefined;
}
