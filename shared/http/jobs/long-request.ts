import type { JobRoute } from '../../contract/route.ts';
import { lazy } from '../../runtime/lazy.ts';
import { bestEffort } from '../../runtime/log.ts';
import { setting } from '../../runtime/settings.ts';
import { waitMs } from '../../runtime/waits.ts';
import type { Handler } from '../handler.ts';
import { runPipeline } from '../pipeline.ts';
import { type Reply, replyTo } from '../reply.ts';
import type { BodyReader, Request } from '../request.ts';

// The rest of this folder is loaded only for a job, since it brings the S3 and SQS clients with it.

const prefersJob = ({ headers }: Request) => /(^|,)\s*respond-async\s*(;|,|$)/i.test(headers.prefer ?? '');

/** The work's value, or nothing if it is still going on when the caller's connection is about to be cut. */
function inTime<T>(work: Promise<T>, { receivedAt }: Request): Promise<T | undefined> {
  const deadline = receivedAt + Number(setting('answerSeconds')) * 1000 - waitMs('beforeTimeout');
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), deadline - Date.now());
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Answers a request to a route that has jobs: with a job if it prefers one or takes too long, and else as any other. */
export async function answerLongRequest(
  handler: Handler<JobRoute>,
  given: Request,
  readBody: BodyReader,
): Promise<Reply> {
  const { route } = handler;
  // With a key, the work commits once however often it is attempted.
  const key = given.headers['idempotency-key'] || `request ${given.id}`;
  const request = { ...given, headers: { ...given.headers, 'idempotency-key': key } };
  const body = lazy(async () => (request.method === 'GET' ? { fields: {}, identity: '' } : readBody(request, route)));
  const long = request.caller && { route, request, caller: request.caller, key, body };

  const accepted = long && prefersJob(request) && (await (await import('./begin.ts')).acceptJob(long));
  if (accepted) return accepted;

  const work = runPipeline(handler, request, body);
  const answer = await inTime(work, request);
  if (answer || !long) return replyTo(request, route, await work);

  const [{ adoptAsJob }, { carryOut }] = await Promise.all([import('./begin.ts'), import('./carry-out.ts')]);
  const { job, reply } = await adoptAsJob(long);
  const rest = work.then((late) => ({ request, answer: late }));
  return { ...reply, afterwards: bestEffort('end a job', carryOut(job, route, rest)) };
}
