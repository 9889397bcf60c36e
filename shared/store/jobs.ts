import { expiryOf, type Job, type JobRef, refOf, tidyTime } from '../domain/job.ts';
import { after, type Instant } from '../domain/time.ts';
import { nextVersion } from '../domain/versioned.ts';
import { waitMs } from '../runtime/waits.ts';
import type { OpenJob } from './documents.ts';
import { JOB, JOB_PROGRESS, OPEN_JOB } from './kinds.ts';
import { type Claim, receiptFor } from './receipts.ts';
import { commit } from './table/commit.ts';
import { query, read, readMany } from './table/read.ts';
import { put, remove, set, unchanged, type Write } from './table/writes.ts';

// Each attempt at a job raises its version, so only the latest can keep its lease or end it.

const keyOf = ({ user_id, id }: JobRef) => JOB.at(user_id, id);

const stored = (job: Job) => put(keyOf(job), job, { expires: expiryOf(job) });

/** The note by which the sweep finds the job: when its lease runs out or, once it has ended, when its files are to go. */
export function noteFor(job: Job, now: Instant): Write {
  const due_at = job.end ? tidyTime(job, job.end.at) : after(now, waitMs('lease'));
  return set(OPEN_JOB.at(job.user_id, job.id), { ...refOf(job), due_at, has_ended: job.end !== null });
}

/** `claim` is for the receipt by which a repeat of the request finds the job. */
export function addJob(job: Job, now: Instant, claim?: Claim): Promise<void> {
  return commit([stored(job), noteFor(job, now), ...receiptFor({ user_id: job.user_id, claim }, job.id)]);
}

export async function beginAttempt(job: Job, now: Instant): Promise<Job> {
  const running = nextVersion(job, { status: 'running', attempts: job.attempts + 1 });
  await commit([stored(running), noteFor(running, now)]);
  return running;
}

export const renewLease = (job: Job, now: Instant): Promise<void> =>
  commit([unchanged(keyOf(job), job), noteFor(job, now)]);

export function endJob(job: Job, end: NonNullable<Job['end']>): Promise<void> {
  const ended = nextVersion(job, { status: end.status < 400 ? 'succeeded' : 'failed', end });
  return commit([stored(ended), noteFor(ended, end.at)]);
}

export const closeJob = ({ user_id, id }: JobRef): Promise<void> =>
  commit([remove(OPEN_JOB.at(user_id, id)), remove(JOB_PROGRESS.at(user_id, id))]);

export async function findJob(userId: number, id: string, now: Instant): Promise<Job | undefined> {
  const job = await read(JOB.at(userId, id));
  return job && expiryOf(job) > now ? job : undefined;
}

export async function findOpenJob(ref: JobRef): Promise<{ job?: Job; note?: OpenJob }> {
  const [job, note] = await readMany([keyOf(ref), OPEN_JOB.at(ref.user_id, ref.id)]);
  return { job, note };
}

/** Newest first. */
export async function jobsOfUser(userId: number, now: Instant): Promise<Job[]> {
  const jobs = (await query(JOB.under(userId))).filter((job) => expiryOf(job) > now);
  return jobs.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
}

export async function countUnfinishedJobs(userId: number): Promise<number> {
  return (await query(OPEN_JOB.under(userId))).filter(({ has_ended }) => !has_ended).length;
}

export async function dueJobs(now: Instant): Promise<JobRef[]> {
  return (await query(OPEN_JOB.under())).filter(({ due_at }) => due_at <= now).map(refOf);
}
