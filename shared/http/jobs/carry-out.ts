import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { callerOf } from '../../access/caller.ts';
import type { Route } from '../../contract/route.ts';
import { hasExpired } from '../../domain/api-key.ts';
import type { FreeMap } from '../../domain/free-map.ts';
import type { Job } from '../../domain/job.ts';
import { putStream } from '../../files/put-stream.ts';
import { jobFolder } from '../../files/transient.ts';
import { bestEffort, describeError, logger } from '../../runtime/log.ts';
import { waitMs } from '../../runtime/waits.ts';
import { findKeyWithUser } from '../../store/api-keys.ts';
import { renewLease } from '../../store/jobs.ts';
import { failureReply } from '../failure-reply.ts';
import type { AnyResult, Handler } from '../handler.ts';
import { runPipeline } from '../pipeline.ts';
import { type Reply, replyTo } from '../reply.ts';
import type { Request } from '../request.ts';
import { conclude, type Result } from './result.ts';
import { loadRequest } from './stored-request.ts';

/** A request that the pipeline has been through. */
export type Work = Promise<{ request: Request; answer: AnyResult }>;

const RENEWALS_A_LEASE = 4;

const inJson = async ({ status, body }: Reply): Promise<Result> => ({
  status,
  body: (await json(Readable.from(body))) as FreeMap,
});

async function resultFrom(job: Job, route: Route, work: Work): Promise<Result> {
  try {
    const { request, answer } = await work;
    const reply = replyTo(request, route, answer);
    if (job.kind !== 'export') return await inJson(reply);

    const object = `${jobFolder(job)}export/${job.attempts}`;
    await putStream(object, Buffer.isBuffer(reply.body) ? [reply.body] : reply.body);
    const { filename = 'export.json', contentType = 'application/json' } = answer.file ?? {};
    return { status: reply.status, file: { object, filename, contentType } };
  } catch (error) {
    const reply = failureReply(error);
    if (reply.status >= 500) logger.error('Attempt failed', { job_id: job.id, error: describeError(error) });
    return inJson(reply);
  }
}

/** Keeps the job's lease while the work lasts, and ends the job. After a 503 the lease runs out, and it is tried again. */
export async function carryOut(job: Job, route: Route, work: Work): Promise<void> {
  const renew = () => bestEffort('renew the lease of a job', renewLease(job, new Date().toISOString()));
  const renewing = setInterval(renew, waitMs('lease') / RENEWALS_A_LEASE);
  try {
    const result = await resultFrom(job, route, work);
    if (result.status !== 503) await conclude(job, result);
    logger.info('Attempt ended', { job_id: job.id, route: job.endpoint, user_id: job.user_id, status: result.status });
  } finally {
    clearInterval(renewing);
  }
}

/** The caller's rights are those of now: a key that was revoked while the job waited gives a 401. */
async function replay(job: Job, handler: Handler): Work {
  const [stored, found] = await Promise.all([loadRequest(job), findKeyWithUser(job.user_id, job.key_id)]);
  const isValid = found && !hasExpired(found.key, new Date().toISOString());
  const request = { ...stored.request, caller: isValid ? callerOf(found.user, found.key) : undefined, jobId: job.id };
  return { request, answer: await runPipeline(handler, request, async () => stored.body) };
}

export const attemptJob = (job: Job, handler: Handler): Promise<void> =>
  carryOut(job, handler.route, replay(job, handler));
