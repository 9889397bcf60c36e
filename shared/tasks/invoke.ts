import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import { Failure, type FailureKind, type FieldErrors, unavailable } from '../domain/failure.ts';
import { lazy } from '../runtime/lazy.ts';
import { setting } from '../runtime/settings.ts';
import { StaleError } from '../store/table/retry.ts';

/** How a task's end crosses from one function to another. */
export type Outcome<Result> =
  | { result: Result }
  | { failure: { kind: FailureKind; message: string; errors?: FieldErrors } }
  | { stale: true }
  | { crashed: true };

// One attempt: a task whose answer was lost may well have been done. So each has a new connection, as Lambda drops idle ones.
const unpooled = { keepAlive: false };
const lambda = lazy(
  () =>
    new LambdaClient({
      maxAttempts: 1,
      requestHandler: { httpAgent: unpooled, httpsAgent: unpooled, connectionTimeout: 5000 },
    }),
);

/** Waits for a function's end, and gives its answer. */
export async function callFunction(name: string, event: object, abortSignal?: AbortSignal): Promise<string> {
  const { FunctionError, Payload } = await lambda()
    .send(new InvokeCommand({ FunctionName: name, Payload: JSON.stringify(event) }), { abortSignal })
    .catch((error: unknown) => {
      throw unavailable(error);
    });
  if (FunctionError || !Payload) throw unavailable(new Error('The function died'));
  return Payload.transformToString();
}

/** Runs a task in the import or the render function, and returns or throws as the task did. */
export async function invoke<Result>(name: 'importFunction' | 'renderFunction', task: object): Promise<Result> {
  const outcome: Outcome<Result> = JSON.parse(await callFunction(setting(name), task));
  if ('result' in outcome) return outcome.result;
  if ('stale' in outcome) throw new StaleError();
  if ('crashed' in outcome) throw new Error(`The ${name} crashed`);
  throw new Failure(outcome.failure.kind, outcome.failure.message, { errors: outcome.failure.errors });
}
