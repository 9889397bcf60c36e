import type { Request as MiddyRequest } from '@middy/core';
import httpJsonBodyParser from '@middy/http-json-body-parser';
import { GATEWAY_ERRORS } from '../contract/gateway-errors.ts';
import { Failure } from '../domain/failure.ts';
import { isFreeMap } from '../domain/free-map.ts';
import { inDigits, LIMITS } from '../domain/limits.ts';
import type { BodyReader } from './request.ts';

const parser = httpJsonBodyParser();

/** The middleware is run from here, not ahead of the handler: a broken body must not answer before rights are checked. */
async function parse(text: string): Promise<unknown> {
  // Whatever type the request names, as `curl -d` names another.
  const event = { headers: { 'content-type': 'application/json' }, body: text };
  try {
    await parser.before?.({ event } as MiddyRequest);
    return event.body;
  } catch {
    throw new Failure('malformed', 'The body is not valid JSON.');
  }
}

export const readJsonBody: BodyReader = async (request, route) => {
  const bytes = await request.bytes();
  if (route.access === 'public' && bytes.length > LIMITS.keylessBodyBytes) {
    throw new Failure('too-large', `The body must not be larger than ${inDigits(LIMITS.keylessBodyBytes)} bytes.`);
  }
  if (bytes.length > LIMITS.jsonBodyBytes) throw new Failure('too-large', GATEWAY_ERRORS.bodyTooLarge.body.message);

  // Trimming also drops the byte order mark that Windows tools write.
  const text = bytes.toString().trim() || '{}';
  const fields = await parse(text);
  if (!isFreeMap(fields)) throw new Failure('malformed', 'The body must be a JSON object.');
  return { fields, identity: text };
};
