import { expiryOf } from '../../domain/job.ts';
import type { Instant } from '../../domain/time.ts';
import { noteFor } from '../jobs.ts';
import { JOB, OPEN_JOB } from '../kinds.ts';
import { nameOf } from '../table/items.ts';
import { unchanged } from '../table/writes.ts';
import type { Survey } from './survey.ts';
import { mendWith, type Suspect } from './suspect.ts';

/** The sweep finds an unfinished job by its note alone. */
export function jobSuspects(survey: Survey, now: Instant): Suspect[] {
  return survey.jobs
    .filter((job) => !job.end && expiryOf(job) > now && !survey.stored(OPEN_JOB.at(job.user_id, job.id)))
    .map((job) => {
      const key = JOB.at(job.user_id, job.id);
      return {
        kind: 'stuck-job',
        subject: nameOf(key),
        detail: `it is ${job.status}, and nothing would take it up`,
        witness: job.version,
        mend: mendWith([unchanged(key, job), noteFor(job, now)]),
      };
    });
}
