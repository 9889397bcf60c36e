import { randomUUID } from 'node:crypto';
import type { Caller } from '../../access/caller.ts';
import { JobDetails } from '../../contract/jobs.ts';
import { BASE_PATH, type JobRoute } from '../../contract/route.ts';
import { conflict, throwIfAny } from '../../domain/failure.ts';
import { type Job, refOf } from '../../domain/job.ts';
import { LIMITS } from '../../domain/limits.ts';
import { parseUuid } from '../../domain/locator.ts';
import { sha256 } from '../../domain/secrets.ts';
import type { Instant } from '../../domain/time.ts';
import { eraseObjects } from '../../files/bucket.ts';
import { jobFolder } from '../../files/transient.ts';
import { enqueue } from '../../queues/send.ts';
import { bestEffort } from '../../runtime/log.ts';
import { addJob, countUnfinishedJobs, findJob } from '../../store/jobs.ts';
import { type Claim, claimKey, claimOver } from '../../store/receipts.ts';
import { retryWhileStale, StaleError } from '../../store/table/retry.ts';
import { authorize } from '../authorize.ts';
import { openDirectFile } from '../direct-file.ts';
import { fingerprintOf, keyTaken, lookUpKey } from '../idempotency.ts';
import { parseFields } from '../input.ts';
import { JSON_TYPE, type Reply } from '../reply.ts';
import type { Body, Request } from '../request.ts';
import { resultOf } from './result.ts';
import { storeRequest } from './stored-request.ts';

/** A request to a route that has jobs. It always has an `Idempotency-Key`, if need be one that was made up for it. */
export interface LongRequest {
  route: JobRoute;
  request: Request;
  caller: Caller;
  key: string;
  body(): Promise<Body>;
}

/** The job that this key has started, unless that failed. Otherwise, the claim to start one. */
async function lookUpJob({ request, caller, key, body }: LongRequest, now: Instant) {
  const fingerprint = fingerprintOf(request, await body());
  // The key's own receipt is for the work, and says what it made.
  const keyHash = sha256(`job ${sha256(key)}`);
  const { receipt, claim } = await claimKey(caller.id, keyHash, fingerprint, now);
  if (!receipt) return { claim };

  const job = await findJob(caller.id, receipt.made, now);
  if (!job || job.status === 'failed') return { claim: claimOver(receipt, keyHash, fingerprint, now) };
  if (receipt.fingerprint !== fingerprint) throw keyTaken();
  return { job };
}

async function createJob(long: LongRequest, status: 'queued' | 'running', now: Instant, claim?: Claim): Promise<Job> {
  const { route, request, caller, key } = long;
  const body = await long.body();
  const job: Job = {
    version: 1,
    id: randomUUID(),
    user_id: caller.id,
    key_id: caller.key.id,
    project_uuid: parseUuid(request.params.project_uuid) ?? null,
    kind: route.job,
    status,
    endpoint: `${request.method} ${request.resource}`,
    claim: { keyHash: sha256(key), fingerprint: fingerprintOf(request, body) },
    success: route.creates ? 201 : 200,
    attempts: Number(status === 'running'),
    created_at: now,
    end: null,
  };
  await storeRequest(job, request, body);
  try {
    await addJob(job, new Date().toISOString(), claim);
  } catch (error) {
    if (error instanceof StaleError) await bestEffort('erase an unused request', eraseObjects(jobFolder(job)));
    throw error;
  }
  return job;
}

async function findOrQueue(long: LongRequest): Promise<Job | undefined> {
  const { route, request, caller, body } = long;
  const now = new Date().toISOString();
  const { target } = await authorize(route, request, body, now);
  const earlier = await lookUpJob(long, now);
  if (earlier.job) return earlier.job;
  const { made, claim } = await lookUpKey(request, caller, body, now);
  if (made !== undefined) return undefined;

  const { fields, file } = await body();
  throwIfAny({ ...parseFields(route.query, request.query).errors, ...parseFields(route.body, fields).errors });
  if (route.upload && !file) await openDirectFile(route, fields.file_id, { caller, claim, target, now });
  if ((await countUnfinishedJobs(caller.id)) >= LIMITS.unfinishedJobs) {
    throw conflict(`You have ${LIMITS.unfinishedJobs} unfinished jobs. Please wait for one to end.`);
  }

  const job = await createJob(long, 'queued', now, earlier.claim);
  await bestEffort('queue a job, which is left to the sweep', enqueue('jobsQueue', refOf(job)));
  return job;
}

const locationOf = ({ id }: Job) => ({ Location: `${BASE_PATH}/jobs/${id}` });

/** The 202. There is none for the repeat of a request that was answered without a job. */
export async function acceptJob(long: LongRequest): Promise<Reply | undefined> {
  const job = await retryWhileStale(() => findOrQueue(long));
  if (!job) return undefined;
  const data = JobDetails.parse({ ...job, progress: null, result: await resultOf(job, new Date().toISOString()) });
  return {
    status: 202,
    headers: { ...JSON_TYPE, ...locationOf(job), 'Preference-Applied': 'respond-async' },
    body: [JSON.stringify({ success: true, message: 'The job has been accepted.', data })],
  };
}

/** Makes a job of a request that is already being worked on, and gives the 504 that names it. */
export async function adoptAsJob(long: LongRequest): Promise<{ job: Job; reply: Reply }> {
  const job = await retryWhileStale(async () => {
    const now = new Date().toISOString();
    return createJob(long, 'running', now, (await lookUpJob(long, now)).claim);
  });
  const message = 'The work takes longer than a request may, and goes on as a job. Its result will be at Location.';
  const body = [JSON.stringify({ success: false, message, job_id: job.id })];
  return { job, reply: { status: 504, headers: { ...JSON_TYPE, ...locationOf(job) }, body } };
}
