import { ApiError, refusalOf } from './api-error.ts';
import { type Incoming, pause } from './exchange.ts';
import { type Connection, envelopeOf, send } from './request.ts';
import type { Answer, CallOptions, Entry } from './types.ts';

type JobAnswer = Answer<'getJob'>;

const GET_JOB: Entry<'getJob'> = { method: 'GET', path: '/jobs/{job_uuid}' };

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;

/** A job outlives a broken connection and a restart, so these are waited out for longer than any one request. */
const LONGEST_OUTAGE_MS = 120_000;

const isOutage = ({ status }: ApiError) => status === 0 || status === 429 || status >= 500;

/** Follows the job that a 202 announces, and gives or throws what its request would have. */
export async function resultOfJob(connection: Connection, accepted: Incoming, { signal, onProgress }: CallOptions) {
  let { data: job } = await envelopeOf<JobAnswer>(accepted);
  const input = { path: { job_uuid: job.id }, signal };
  let heardAt = Date.now();

  for (let ms = FIRST_PAUSE_MS; !job.result; ms = Math.min(ms * 1.25, LONGEST_PAUSE_MS)) {
    const { progress } = job;
    onProgress?.({
      stage: 'working',
      share: progress?.total ? progress.done / progress.total : undefined,
      jobId: job.id,
    });
    await pause(ms, signal);
    try {
      job = (await envelopeOf<JobAnswer>(await send(connection, GET_JOB, input))).data;
      heardAt = Date.now();
    } catch (error) {
      if (!(error instanceof ApiError && isOutage(error)) || Date.now() - heardAt > LONGEST_OUTAGE_MS) throw error;
      await pause(1000 * (error.retryAfterSeconds ?? 0), signal);
    }
  }

  const { status, body } = job.result;
  if (status >= 400) throw refusalOf(accepted.request, status, body, accepted.headers);
  return Object(body);
}

/** For a job that an earlier run has started. */
export async function resultOfEarlierJob(connection: Connection, jobId: string, options: CallOptions) {
  options.onProgress?.({ stage: 'working', jobId });
  const found = await send(connection, GET_JOB, { path: { job_uuid: jobId }, signal: options.signal });
  return resultOfJob(connection, found, options);
}
