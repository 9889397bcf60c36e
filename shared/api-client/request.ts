import { BASE_PATH } from '../contract/route.ts';
import { ApiError } from './api-error.ts';
import { exchange, type Incoming, jsonIn, type Outgoing, type Transport } from './exchange.ts';
import { queryString } from './query-string.ts';
import type { RouteEntry } from './route-table.ts';
import type { AnyInput, CallOptions } from './types.ts';

/** One instance, as the holder of one key. */
export interface Connection extends Transport {
  origin: string;
  key?: string;
}

export function addressOf(route: RouteEntry, { path = {}, query = {} }: AnyInput): string {
  const filled = route.path.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = String(path[name] ?? '');
    // An empty part, or one of dots, would lead to another route.
    if (/^\.{0,2}$/.test(value)) throw new TypeError(`${route.path} needs a value for path.${name}.`);
    return encodeURIComponent(value);
  });
  return BASE_PATH + filled + queryString(query);
}

/** One request to a route, with its retries. */
export function send(connection: Connection, route: RouteEntry, input: AnyInput): Promise<Incoming> {
  const { method, keyed, harmless, job } = route;
  const { ifMatch, idempotencyKey = crypto.randomUUID(), signal, timeoutMs } = input;
  const content = contentOf(input);
  return exchange(connection, {
    ...content,
    method,
    url: connection.origin + addressOf(route, input),
    headers: {
      Accept: 'application/json, */*',
      ...content.headers,
      ...(connection.key && { Authorization: `Bearer ${connection.key}` }),
      ...(ifMatch && { 'If-Match': ifMatch }),
      ...(keyed && { 'Idempotency-Key': idempotencyKey }),
      ...(job && { Prefer: 'respond-async' }),
    },
    // A conditional write that went through would refuse its own repeat, as if someone else had been first.
    repeatable: method === 'POST' ? Boolean(keyed || harmless) : ifMatch === undefined,
    signal,
    timeoutMs,
  });
}

/** The JSON of a success. Its type is the route's, which only the caller knows. */
export async function envelopeOf<Result>(answer: Incoming): Promise<Result> {
  const json = Object(await jsonIn(answer));
  if (json.success === true) return json;
  throw new ApiError(answer.status, "The answer is not Assay's, or was cut short.", { request: answer.request });
}

function contentOf({ body, file, onProgress }: AnyInput): Pick<Outgoing, 'headers' | 'body' | 'bytes' | 'onSent'> {
  if (!file) {
    onProgress?.({ stage: 'working' });
    const text = JSON.stringify(body);
    return body ? { headers: { 'Content-Type': 'application/json' }, body: text, bytes: text.length } : {};
  }

  const form = new FormData();
  for (const [field, value] of Object.entries(body ?? {})) if (value !== undefined) form.append(field, value ?? '');
  form.append('file', file);
  return { body: form, bytes: file.size, onSent: reportingTo(onProgress) };
}

function reportingTo(onProgress: CallOptions['onProgress']) {
  onProgress?.({ stage: 'sending', share: 0 });
  return (share: number) => onProgress?.(share < 1 ? { stage: 'sending', share } : { stage: 'working' });
}
