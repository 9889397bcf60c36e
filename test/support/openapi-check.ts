import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { describeApi } from '../../functions/system/openapi.ts';
import { matchPath } from '../../shared/contract/match-path.ts';
import { lazy } from '../../shared/runtime/lazy.ts';
import type { ApiResponse } from './caller.ts';

export const description = lazy(() => JSON.parse(JSON.stringify(describeApi())));

const validator = lazy(() => addFormats(new Ajv2020({ strict: false })).addSchema(description(), 'api'));

const pointer = (...steps: string[]) => steps.map((step) => encodeURIComponent(step.replaceAll('/', '~1'))).join('/');

/** How an answer departs from `openapi.json`, if it does. */
export function departureFromOpenApi(request: { method: string; path: string }, response: ApiResponse) {
  const path = matchPath(Object.keys(description().paths), request.path.split('?')[0])?.declared;
  const method = request.method.toLowerCase();
  const operation = description().paths[path]?.[method];
  // An unknown route has no description, nor has a URL too long to be routed. A large upload answers as its own route.
  if (!operation || response.status === 414 || path.startsWith('/uploads/')) return undefined;

  const declared = operation.responses[response.status];
  if (!declared) return 'which openapi.json does not list';
  if (response.status === 302 || response.headers.get('content-type') !== 'application/json') return undefined;

  const place = declared.$ref ?? `#/${pointer('paths', path, method, 'responses', String(response.status))}`;
  const validate = validator().getSchema(`api${place}/${pointer('content', 'application/json', 'schema')}`);
  return validate(response.body) ? undefined : `unlike openapi.json (${validator().errorsText(validate.errors)})`;
}

/** How an event departs from what `openapi.json` says of its type. */
export function faultsOfEvent(event) {
  const place = pointer('webhooks', event.type, 'post', 'requestBody', 'content', 'application/json', 'schema');
  const validate = validator().getSchema(`api#/${place}`);
  return validate(event) ? [] : validate.errors;
}
