import { json } from 'node:stream/consumers';
import type { FreeMap } from '../../domain/free-map.ts';
import { type Job, tidyTime } from '../../domain/job.ts';
import type { Instant } from '../../domain/time.ts';
import { eraseObjects, findObject, putObject } from '../../files/bucket.ts';
import { downloadLink } from '../../files/download-link.ts';
import { jobFolder, resultKey } from '../../files/transient.ts';
import { count } from '../../runtime/metrics.ts';
import { endJob } from '../../store/jobs.ts';
import { isErased } from '../../store/projects.ts';
import { voidClaim } from '../../store/receipts.ts';

export type Result = { status: number } & (
  | { body: FreeMap }
  | { file: { object: string; filename: string; contentType: string } }
);

const CUT_SHORT = 'The job could not be finished. Please send the request again.';
const NOT_KEPT = 'The job has ended, but its result is no longer kept.';

/**
 * An earlier attempt may still be at work, or may have committed and died. So a job fails only once no attempt can
 * commit any more. Says whether one already has.
 */
async function hasCommitted({ kind, user_id, claim }: Job, now: Instant): Promise<boolean> {
  return kind !== 'export' && (await voidClaim(user_id, claim, now)) === 'spent';
}

async function keep(job: Job, result: Result): Promise<string | null> {
  const object = resultKey(job);
  await putObject(object, JSON.stringify(result));
  if (job.project_uuid === null || !(await isErased(job.project_uuid))) return object;
  await Promise.all([eraseObjects(object), eraseObjects(jobFolder(job))]);
  return null;
}

/** Ends a job with its result or, with none, gives it up. */
export async function conclude(job: Job, result?: Result): Promise<void> {
  const at = new Date().toISOString();
  const status = result?.status ?? 503;
  if (status >= 400 && (await hasCommitted(job, at))) return endJob(job, { at, status: job.success, object: null });

  await endJob(job, { at, status, object: result ? await keep(job, result) : null });
  if (status >= 500) await count('jobFailed');
}

async function bodyOf(job: Job, end: NonNullable<Job['end']>, now: Instant): Promise<FreeMap> {
  const found = end.object ? await findObject(end.object) : undefined;
  if (!found) return { success: end.status < 400, message: end.status === 503 ? CUT_SHORT : NOT_KEPT };

  const result = (await json(found.bytes)) as Result;
  if ('body' in result) return result.body;
  const { object, filename, contentType } = result.file;
  if (tidyTime(job, end.at) <= now) {
    return {
      success: true,
      message: 'The file was kept for an hour. Please export again.',
      data: { url: null, filename },
    };
  }
  return { success: true, data: { url: await downloadLink(object, filename, contentType), filename } };
}

/** What the job's request would have answered, once that is known. */
export async function resultOf(job: Job, now: Instant) {
  return job.end && { status: job.end.status, body: await bodyOf(job, job.end, now) };
}
