import { BASE_PATH } from '../contract/route.ts';
import { inDigits, LIMITS } from '../domain/limits.ts';
import { ApiError, hasStatus } from './api-error.ts';
import { exchange, type Incoming, jsonIn, nameOf, type Outgoing, type Transport } from './exchange.ts';
import { queryString } from './query-string.ts';
import type { RouteEntry } from './route-table.ts';
import type { AnyInput } from './types.ts';

/** One instance, as the holder of one key. */
export interface Connection extends Transport {
  origin: string;
  key?: string;
}

/** The answer's JSON, with its `ETag`. Its type is the route's, which only the caller knows. */
export async function callRoute<Result>(connection: Connection, route: RouteEntry, input: AnyInput): Promise<Result> {
  const query = route.redirects ? { ...input.query, redirect: false } : input.query;
  const answer = await send(connection, route, { ...input, query });
  const json = Object(await jsonIn(answer));
  if (json.success !== true) {
    const request = nameOf({ method: route.method, url: connection.origin + addressOf(route, input) });
    throw new ApiError(answer.status, "The answer is not Assay's, or was cut short.", { request });
  }
  return { ...json, etag: answer.headers.get('ETag') ?? undefined };
}

/** For a route that answers with a file, or with a link to one. */
export async function downloadFrom(connection: Connection, route: RouteEntry, input: AnyInput): Promise<File> {
  if (!route.redirects) return fileIn(await send(connection, route, input));
  const { data } = await callRoute<{ data: { url: string } }>(connection, route, input);
  return fileIn(await exchange(connection, { method: 'GET', url: data.url, repeatable: true, signal: input.signal }));
}

function fileIn({ headers, body }: Incoming): File {
  const disposition = headers.get('Content-Disposition') ?? '';
  const encoded = /filename\*=UTF-8''([^;]+)/.exec(disposition)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1];
  return new File([body], name ?? 'download', { type: body.type });
}

function send(connection: Connection, route: RouteEntry, input: AnyInput): Promise<Incoming> {
  const { method, keyed } = route;
  const { ifMatch, idempotencyKey = crypto.randomUUID(), signal, timeoutMs } = input;
  const content = contentOf(input);
  const sending = exchange(connection, {
    ...content,
    method,
    url: connection.origin + addressOf(route, input),
    headers: {
      Accept: 'application/json, */*',
      ...content.headers,
      ...(connection.key && { Authorization: `Bearer ${connection.key}` }),
      ...(ifMatch && { 'If-Match': ifMatch }),
      ...(keyed && { 'Idempotency-Key': idempotencyKey }),
    },
    // A conditional write that went through would refuse its own repeat, as if someone else had been first.
    repeatable: method === 'POST' ? keyed === true : ifMatch === undefined,
    signal,
    timeoutMs,
  });
  return input.file ? blamingFile(input.file, sending) : sending;
}

/** A file that has changed since it was chosen cannot be read, and that looks like a broken connection. */
async function blamingFile<Result>(file: File, sending: Promise<Result>): Promise<Result> {
  try {
    return await sending;
  } catch (error) {
    if (!hasStatus(error, 0)) throw error;
    const message = `${file.name} has been changed or moved since it was chosen. Choose it again.`;
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch((cause) => Promise.reject(new Error(message, { cause })));
    throw error;
  }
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

function contentOf({ body, file, onProgress }: AnyInput): Pick<Outgoing, 'headers' | 'body' | 'bytes' | 'onSent'> {
  if (!file) {
    onProgress?.({ stage: 'working' });
    const text = JSON.stringify(body);
    return body ? { headers: { 'Content-Type': 'application/json' }, body: text, bytes: text.length } : {};
  }
  if (file.size > LIMITS.fileBytes) {
    throw new ApiError(
      422,
      `${file.name} is larger than the ${inDigits(LIMITS.fileBytes)} bytes that a file may have.`,
    );
  }

  const form = new FormData();
  for (const [field, value] of Object.entries(body ?? {})) if (value !== undefined) form.append(field, value ?? '');
  form.append('file', file);
  onProgress?.({ stage: 'sending', share: 0 });
  const onSent = (share: number) => onProgress?.(share < 1 ? { stage: 'sending', share } : { stage: 'working' });
  return { body: form, bytes: file.size, onSent };
}
