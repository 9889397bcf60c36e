import { callRoute, downloadFrom } from '../../shared/api-client/connection.ts';
import { resultOfEarlierJob } from '../../shared/api-client/jobs.ts';
import type { Connection } from '../../shared/api-client/request.ts';
import type { RouteEntry } from '../../shared/api-client/route-table.ts';
import type { AnyInput, CallOptions } from '../../shared/api-client/types.ts';
import { currentSession, expireSession } from '../session/store.ts';
import { hasStatus } from './api-error.ts';
import { browserFetch } from './browser-fetch.ts';
import { ROUTES } from './routes.ts';
import type { Answer, Input, RouteName } from './types.ts';
import { forgetUnansweredReports, sendOnce } from './unanswered.ts';

const TIMEOUT_MS = 30_000;

/** For work that the server does in one go. It is the longest that CloudFront can be set to wait. */
const LONG_TIMEOUT_MS = 180_000;

export function call<Name extends RouteName>(
  name: Name,
  input: Input<Name>,
): Promise<Answer<Name> & { etag: string | undefined }> {
  return perform(ROUTES[name], input, callRoute<Answer<Name> & { etag: string | undefined }>);
}

/** For a route that answers with a file, outside the envelope. */
export function callForFile<Name extends RouteName>(name: Name, input: Input<Name>): Promise<File> {
  return perform(ROUTES[name], input, downloadFrom);
}

/** For a job that this tab started before it was reloaded. */
export function followJob(jobId: string, options: CallOptions): Promise<{ message: string }> {
  const result = perform(ROUTES.getJob, options, (connection) => resultOfEarlierJob(connection, jobId, options));
  return result.finally(forgetUnansweredReports);
}

/** Nothing is retried unasked: the user sees the failure at once, and trying again is safe. */
async function perform<Result>(
  route: RouteEntry,
  { key = currentSession()?.key, ...input }: AnyInput & { key?: string },
  act: (connection: Connection, route: RouteEntry, input: AnyInput) => Promise<Result>,
): Promise<Result> {
  const timeoutMs = input.onProgress ? LONG_TIMEOUT_MS : TIMEOUT_MS;
  const connection = { origin: '', key, fetch: browserFetch, retries: 0, retryDelayMs: 1000, timeoutMs };
  const send = (idempotencyKey?: string) => act(connection, route, { ...input, idempotencyKey });
  try {
    // A dry run stores nothing, and a repeat of it would only give the first one's result.
    const result = await (route.keyed && !input.query?.dry_run ? sendOnce(route, input, send) : send());
    if (route.method !== 'GET') forgetUnansweredReports();
    return result;
  } catch (error) {
    if (hasStatus(error, 401) && key !== undefined && key === currentSession()?.key) expireSession();
    throw error;
  }
}
