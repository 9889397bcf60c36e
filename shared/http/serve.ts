import middy from '@middy/core';
import type { APIGatewayProxyEvent, Context } from 'aws-lambda';
import { BASE_PATH, type JobRoute, type Routes } from '../contract/route.ts';
import { notFound, unavailable } from '../domain/failure.ts';
import type { Job } from '../domain/job.ts';
import { describeError, logger } from '../runtime/log.ts';
import { count } from '../runtime/metrics.ts';
import { setting } from '../runtime/settings.ts';
import { failureReply } from './failure-reply.ts';
import type { Handler } from './handler.ts';
import { answerLongRequest } from './jobs/long-request.ts';
import { readJsonBody } from './json-body.ts';
import { runPipeline } from './pipeline.ts';
import { type Reply, replyTo } from './reply.ts';
import { type BodyReader, type Request, requestFrom } from './request.ts';
import { buffered, type LambdaResponse, streamed } from './transport.ts';

interface Options {
  readBody?: BodyReader;
  /** Answers a request that is for none of the routes. */
  otherwise?(request: Request): Reply;
}

/** The event by which the worker has a function make one attempt at a job. The outcome goes into the table. */
export interface JobCall {
  job: Job;
}

const ATTEMPT_OVER: LambdaResponse = { statusCode: 200, headers: {}, body: '{}' };

const hasJobs = (handler: Handler): handler is Handler<JobRoute> => handler.route.job !== undefined;

/** The declared path and ids only: a path, query, header or body may hold a key or a finding's text. */
async function logRequest(event: APIGatewayProxyEvent, status: number, fault?: { cause: unknown }): Promise<void> {
  const { requestId, requestTimeEpoch, authorizer } = event.requestContext;
  const line = {
    request_id: requestId,
    route: `${event.httpMethod} ${event.resource}`,
    status,
    user_id: authorizer?.principalId,
    duration_ms: Date.now() - requestTimeEpoch,
  };
  if (!fault) return logger.info('Request', line);
  const error = describeError(fault.cause);
  if (status >= 500) return logger.error('Request failed', { ...line, error });

  // The gateway has sent the first status, and counts a success.
  logger.error('Answer broken off', { ...line, status: 500, status_sent: status, error });
  await count('answerBroken');
}

/** The Lambda handler of an endpoint group. A route without a handler does not compile. */
export function serve<Group extends Routes>(
  routes: Group,
  handlers: { [Name in keyof Group]: Handler<Group[Name]> },
  { readBody = readJsonBody, otherwise = () => failureReply(notFound('Route')) }: Options = {},
) {
  const byEndpoint = new Map<string, Handler | undefined>();
  for (const [name, { methods, path }] of Object.entries(routes)) {
    for (const method of methods) byEndpoint.set(`${method} ${BASE_PATH}${path}`, handlers[name]);
  }

  async function answer(request: Request): Promise<Reply> {
    const handler = byEndpoint.get(`${request.method} ${request.resource}`);
    if (!handler) return otherwise(request);
    if (hasJobs(handler)) return answerLongRequest(handler, request, readBody);
    const result = await runPipeline(handler, request, readBody);
    return result.forward ? answer(result.forward) : replyTo(request, handler.route, result);
  }

  async function work({ job }: JobCall): Promise<LambdaResponse> {
    const handler = byEndpoint.get(job.endpoint);
    if (handler) await (await import('./jobs/carry-out.ts')).attemptJob(job, handler);
    return ATTEMPT_OVER;
  }

  const goingOn = new WeakMap<object, Promise<void> | undefined>();
  const streams = setting('streaming') === 'true';
  const send = (event: APIGatewayProxyEvent, context: Context, reply: Reply, fault?: { cause: unknown }) =>
    (streams ? streamed : buffered)(requestFrom(event), reply, {
      remainingMs: () => context.getRemainingTimeInMillis(),
      onEnd: (broken) => logRequest(event, reply.status, broken ?? fault),
    });
  const timeoutEarlyResponse = () => {
    throw unavailable(new Error('The function ran out of time'));
  };

  return middy<APIGatewayProxyEvent | JobCall, LambdaResponse>({
    streamifyResponse: streams,
    timeoutEarlyInMillis: 250,
    timeoutEarlyResponse,
    // Only a stream ends before its function does. Any other function is frozen here, and the sweep resumes its job.
    requestEnd: async ({ event }) => (streams ? goingOn.get(event) : undefined),
  })
    .onError(async (state) => {
      if ('job' in state.event) {
        logger.error('Attempt failed', { job_id: state.event.job.id, error: describeError(state.error) });
        state.response = ATTEMPT_OVER;
        return;
      }
      const reply = failureReply(state.error);
      const fault = reply.status >= 500 ? { cause: state.error } : undefined;
      state.response = await send(state.event, state.context, reply, fault);
    })
    .handler(async (event, context) => {
      if ('job' in event) return work(event);
      const reply = await answer(requestFrom(event));
      goingOn.set(event, reply.afterwards);
      return send(event, context, reply);
    });
}
