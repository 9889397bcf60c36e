import type { Stream } from '../domain/collections.ts';
import { JOB_LIFETIME, type Job, type Progress } from '../domain/job.ts';
import { after } from '../domain/time.ts';
import { bestEffort } from '../runtime/log.ts';
import { waitMs } from '../runtime/waits.ts';
import { JOB_PROGRESS } from './kinds.ts';
import { commit } from './table/commit.ts';
import { readMany } from './table/read.ts';
import { set } from './table/writes.ts';

type Advance = (amount: number) => Promise<void>;

/** Gives the function to call with each piece of work done. It writes now and then, and only for a job. */
export function progressTowards(total: number, { user_id, job_id }: { user_id: number; job_id?: string }): Advance {
  let done = 0;
  let notedAt = Date.now();
  return async (amount) => {
    done = Math.min(done + amount, total);
    if (!job_id || Date.now() - notedAt < waitMs('progress')) return;
    notedAt = Date.now();
    const expires = after(new Date().toISOString(), JOB_LIFETIME);
    await bestEffort('note progress', commit([set(JOB_PROGRESS.at(user_id, job_id), { done, total }, { expires })]));
  };
}

/** Passes a stream on, and counts what has been taken from it. */
export async function* advancing<T>(
  items: Stream<T>,
  advance: Advance,
  amountOf: (item: T) => number = () => 1,
): AsyncIterable<T> {
  for await (const item of items) {
    yield item;
    await advance(amountOf(item));
  }
}

/** By id, for those that are running and have told any. */
export async function progressOf(jobs: Job[]): Promise<Map<string, Progress | undefined>> {
  const running = jobs.filter(({ status }) => status === 'running');
  const found = await readMany(running.map(({ user_id, id }) => JOB_PROGRESS.at(user_id, id)));
  return new Map(running.map(({ id }, index) => [id, found[index]]));
}
