import pMap from 'p-map';
import type { Instant } from '../../shared/domain/time.ts';
import { enqueue } from '../../shared/queues/send.ts';
import { dueJobs } from '../../shared/store/jobs.ts';

/** Those that nobody has taken up, those whose attempt has died, and those whose files are to go. */
export async function requeueJobs(now: Instant): Promise<void> {
  await pMap(await dueJobs(now), (ref) => enqueue('jobsQueue', ref), { concurrency: 8 });
}
