import { takesIdempotencyKey } from '../contract/route.ts';
import { lazy } from '../runtime/lazy.ts';
import { bestEffort } from '../runtime/log.ts';
import { retryWhileStale } from '../store/table/retry.ts';
import { authorize } from './authorize.ts';
import { checkIfMatch } from './etag.ts';
import type { AnyResult, Handler } from './handler.ts';
import { lookUpKey } from './idempotency.ts';
import { checkWith, parseFields } from './input.ts';
import type { Body, BodyReader, Request } from './request.ts';

// Loaded only where it is needed, since it brings the S3 client with it.
const directFiles = () => import('./direct-file.ts');

/** The way of every request: caller, object, right, precondition, input, act. */
async function attempt(handler: Handler, request: Request, readBody: () => Promise<Body>): Promise<AnyResult> {
  const { route } = handler;
  const now = new Date().toISOString();
  const { caller, target } = await authorize(route, request, readBody, now);

  const { made, claim } = caller && takesIdempotencyKey(route) ? await lookUpKey(request, caller, readBody, now) : {};
  const actor = caller && { user_id: caller.id, key_id: caller.key.id, claim, job_id: request.jobId };
  const query = parseFields(route.query, request.query);
  const known = { request, now, caller, actor, target, query: query.fields };
  if (made !== undefined && handler.repeat) return handler.repeat(known, made);

  const changesTarget = route.versioned && !route.creates && request.method !== 'GET';
  if (changesTarget && caller && target) checkIfMatch(request.headers['if-match'], caller, target);

  const hasBody = request.method !== 'GET' && request.method !== 'DELETE' && !route.forwards;
  const { fields = {}, file } = hasBody ? await readBody() : {};
  const body = parseFields(route.body, fields);
  const errors = { ...query.errors, ...body.errors };
  const act = async (more: object) => {
    const context = { ...known, body: body.fields, ...more };
    return handler.run(context, await checkWith(errors, () => handler.check?.(context)));
  };
  if (file || !route.upload || !caller) return act({ file });

  const { openDirectFile, eraseIfUsed } = await directFiles();
  const direct = await checkWith(errors, () => openDirectFile(route, fields.file_id, { caller, claim, target, now }));
  const result = await act({ file: direct.file, actor: { ...actor, usedFile: direct.usedFile } });
  await bestEffort('erase a file that has been used', eraseIfUsed(direct.usedFile, now));
  return result;
}

/** A write that lost a race goes the whole way again, so that it is authorized and merged against what is there now. */
export function runPipeline(handler: Handler, request: Request, readBody: BodyReader): Promise<AnyResult> {
  const body = lazy(() => readBody(request, handler.route));
  return retryWhileStale(() => attempt(handler, request, body));
}
