import { BASE_PATH, ENDPOINTS } from '../../shared/contract/index.ts';
import { type Job, type JobRef, MOST_ATTEMPTS } from '../../shared/domain/job.ts';
import { eraseObjects } from '../../shared/files/bucket.ts';
import { jobFolder } from '../../shared/files/transient.ts';
import { conclude } from '../../shared/http/jobs/result.ts';
import type { JobCall } from '../../shared/http/serve.ts';
import { consume } from '../../shared/queues/consume.ts';
import { setting } from '../../shared/runtime/settings.ts';
import { beginAttempt, closeJob, findOpenJob } from '../../shared/store/jobs.ts';
import { StaleError } from '../../shared/store/table/retry.ts';
import { callFunction } from '../../shared/tasks/invoke.ts';

/** Left for putting the message back, if the job's function outlasts this one. */
const LAST_MS = 10_000;

/** The function that serves the job's route does the work. This one waits for it, so the queue limits how many run. */
async function attempt(job: Job, remainingMs: number): Promise<void> {
  const endpoint = ENDPOINTS.find(({ method, path }) => `${method} ${BASE_PATH}${path}` === job.endpoint);
  const name: string | undefined = endpoint && JSON.parse(setting('jobFunctions'))[endpoint.group];
  if (!name || job.attempts >= MOST_ATTEMPTS) return conclude(job);

  const call: JobCall = { job: await beginAttempt(job, new Date().toISOString()) };
  await callFunction(name, call, AbortSignal.timeout(remainingMs - LAST_MS));
}

/** The job, if there is anything to do about it now. A job that was erased with its user leaves only its note. */
async function findDue(ref: JobRef): Promise<{ job?: Job } | undefined> {
  const { job, note } = await findOpenJob(ref);
  return note && (job?.status === 'queued' || note.due_at <= new Date().toISOString()) ? { job } : undefined;
}

export const handler = consume<JobRef>(async (ref, { remainingMs }) => {
  let due = await findDue(ref);
  if (due?.job && !due.job.end) {
    await attempt(due.job, remainingMs()).catch((error: unknown) => {
      // Another message for the same job got there first.
      if (!(error instanceof StaleError)) throw error;
    });
    due = await findDue(ref);
  }
  if (due && (!due.job || due.job.end)) {
    await eraseObjects(jobFolder(ref));
    await closeJob(ref);
  }
  return undefined;
});
