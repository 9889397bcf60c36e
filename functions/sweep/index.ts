import type { Instant } from '../../shared/domain/time.ts';
import { describeError, logger } from '../../shared/runtime/log.ts';
import { endExpiredAcceptances } from '../../shared/store/findings/acceptances.ts';
import { clearAbandonedFollowUps } from '../../shared/store/follow-ups.ts';
import { copyNames } from '../../shared/store/names.ts';
import { announceMissedEvents, sendWhatIsDue } from './events.ts';
import { requeueJobs } from './jobs.ts';

/** What is done once a minute. Each must be cheap when there is nothing to do, and safe to run twice at once. */
const TASKS: Record<string, (now: Instant) => Promise<void>> = {
  announceMissedEvents,
  sendWhatIsDue,
  endExpiredAcceptances,
  clearAbandonedFollowUps,
  copyNames,
  requeueJobs,
};

/** One task's failure stops no other. It fails the run, which an alarm watches. */
export async function handler(): Promise<void> {
  const now = new Date().toISOString();
  const failed: string[] = [];
  const runs = Object.entries(TASKS).map(([task, run]) =>
    run(now).catch((error: unknown) => {
      logger.error('Task failed', { task, error: describeError(error) });
      failed.push(task);
    }),
  );
  await Promise.all(runs);
  if (failed.length > 0) throw new Error(`These tasks failed: ${failed.join(', ')}.`);
}
