import { Failure } from '../domain/failure.ts';
import { describeError, logger } from '../runtime/log.ts';
import { StaleError } from '../store/table/retry.ts';
import type { Outcome } from './invoke.ts';

/** The handler of a function that others invoke. Nothing is thrown to the runtime, which would log its message. */
export function serveTasks<Task extends { kind: string; requestId: string }, Result>(
  run: (task: Task) => Promise<Result>,
) {
  return async (task: Task): Promise<Outcome<Result>> => {
    const context = { request_id: task.requestId, job: task.kind };
    try {
      const result = await run(task);
      logger.info('Job done', context);
      return { result };
    } catch (error) {
      if (error instanceof StaleError) return { stale: true };
      const isRefusal = error instanceof Failure && error.kind !== 'unavailable';
      if (!isRefusal) logger.error('Job failed', { ...context, error: describeError(error) });
      if (!(error instanceof Failure)) return { crashed: true };
      return { failure: { kind: error.kind, message: error.message, errors: error.errors } };
    }
  };
}
