import * as z from 'zod';
import type { Endpoint } from '../../shared/contract/index.ts';
import { JobDetails } from '../../shared/contract/jobs.ts';
import type { Route } from '../../shared/contract/route.ts';
import type { Convert } from './json-schema.ts';

const FailureBody = z
  .object({
    success: z.literal(false),
    message: z.string(),
    errors: z.record(z.string(), z.array(z.string())).optional().describe('On a 422: sentences by dotted field path.'),
  })
  .meta({ id: 'Failure' });

const FAILURES = {
  303: [
    'UploadStored',
    'The request was over 4 MiB and has been stored. Follow `Location`, with the key, for the result.',
  ],
  400: ['Malformed', 'The body is not a JSON object.'],
  401: ['Unauthorized', 'The key is missing, unknown, expired or revoked.'],
  403: ['Forbidden', 'The caller may not do this.'],
  404: ['NotFound', "It is missing, deleted, or not the caller's to see."],
  409: ['Conflict', 'It conflicts with the current state.'],
  412: ['PreconditionFailed', 'It has changed since the version in `If-Match`.'],
  413: ['TooLarge', 'The body is too large, or the answer would be.'],
  422: ['Invalid', 'The input is invalid. `errors` names every bad field.'],
  429: ['Throttled', 'Too many requests. Wait for `Retry-After` seconds.'],
  503: ['Unavailable', 'The store is busy or unavailable. Wait for `Retry-After` seconds.'],
} as const;

const asJson = (schema: object) => ({ 'application/json': { schema } });

const header = (description: string) => ({ description, schema: { type: 'string' } });

export function sharedResponses(convert: Convert) {
  const content = asJson(convert(z.object({ body: FailureBody }), 'output').properties?.body as object);
  return Object.fromEntries(Object.values(FAILURES).map(([name, description]) => [name, { description, content }]));
}

function failuresOf({ route, method, path, needsKey }: Endpoint): (keyof typeof FAILURES)[] {
  const writes = method !== 'GET' || route.forwards;
  const applies: Record<keyof typeof FAILURES, unknown> = {
    303: route.upload,
    400: method !== 'GET' && method !== 'DELETE' && !route.upload,
    401: needsKey,
    403: needsKey,
    404: path.includes('{') || route.creates || route.redirects,
    409: writes || route.job,
    412: writes && route.versioned && !route.creates,
    413: true,
    422: writes || route.query,
    429: true,
    503: true,
  };
  return Object.keys(applies)
    .map(Number)
    .filter((status): status is keyof typeof FAILURES => Boolean(Reflect.get(applies, status)));
}

function envelopeOf(route: Route): z.ZodType {
  return z.object({
    success: z.literal(true),
    ...(route.message && { message: z.string() }),
    ...(route.lists && { data: z.array(route.lists) }),
    ...route.returns?.shape,
  });
}

function successOf(route: Route, convert: Convert) {
  const isFileOnly = route.files && !route.returns;
  const files = route.files?.map((type) => [type, { schema: { type: type.endsWith('json') ? 'object' : 'string' } }]);
  const response = {
    description: route.message ?? 'The answer.',
    headers: {
      'X-Request-Id': header('Names this request in the logs.'),
      ...(route.versioned && route.returns && { ETag: header('The version, for `If-Match`.') }),
      ...(route.cacheable && { ETag: header('For `If-None-Match`.') }),
    },
    content: { ...(!isFileOnly && asJson(convert(envelopeOf(route), 'output'))), ...Object.fromEntries(files ?? []) },
  };
  if (route.forwards) return { 200: response, 201: response };
  if (route.cacheable) return { 200: response, 304: { description: 'It is still as `If-None-Match` says.' } };
  if (route.redirects) return { 200: response, 302: { description: 'The file is at `Location`, for 5 minutes.' } };
  return { [route.creates ? 201 : 200]: response };
}

const Accepted = z.object({ success: z.literal(true), message: z.string(), data: JobDetails });
const GoesOn = z.object({ success: z.literal(false), message: z.string(), job_id: z.uuid() });

function jobResponses(convert: Convert) {
  const answer = (description: string, body: z.ZodType) => ({
    description,
    headers: { Location: header('Where the job is.') },
    content: asJson(convert(body, 'output')),
  });
  return {
    202: answer('The request preferred a job, which has been accepted.', Accepted),
    504: answer('The work takes longer than a request may, and goes on as a job.', GoesOn),
  };
}

export function responsesOf(endpoint: Endpoint, convert: Convert) {
  const failures = failuresOf(endpoint).map((status) => [
    status,
    { $ref: `#/components/responses/${FAILURES[status][0]}` },
  ]);
  return {
    ...successOf(endpoint.route, convert),
    ...(endpoint.route.job && jobResponses(convert)),
    ...Object.fromEntries(failures),
  };
}
