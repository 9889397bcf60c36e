import * as z from 'zod';
import { BASE_PATH } from '../../../shared/contract/route.ts';
import type { Api } from '../api.ts';

export interface Bench {
  api: Api;
  projectUuid: string;
  findingUuid: string;
  streaming: boolean;
}

/** By name. A check passes unless it throws, and none relies on another. */
export type Checks = Record<string, (bench: Bench) => Promise<void>>;

export function ensure(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Error(otherwise);
}

const Refusal = z.object({ success: z.literal(false), message: z.string() });

/** The refusal must have the API's shape, whichever part of the stage made it. */
export async function ensureRefusal(sent: Promise<Response>, status: number): Promise<void> {
  const response = await sent;
  const text = await response.clone().text();
  ensure(response.status === status, `Expected ${status}, but got ${response.status}: ${text.slice(0, 200)}`);
  const json = await response.json().catch(() => undefined);
  ensure(Refusal.safeParse(json).success, `The ${status} is not in the API's form: ${text.slice(0, 200)}`);
  ensure(response.headers.has('x-request-id'), `The ${status} has no X-Request-Id.`);
}

/** One request as it is given, and its answer as it comes. The client would mend or refuse what these checks are about. */
export function probe({ origin, key }: Pick<Api, 'origin' | 'key'>, method: string, path: string, body?: object) {
  const headers = new Headers({ authorization: `Bearer ${key}`, 'accept-encoding': 'identity' });
  const isJson = body !== undefined && !(body instanceof FormData);
  if (isJson) headers.set('content-type', 'application/json');
  return fetch(origin + BASE_PATH + path, { method, headers, body: isJson ? JSON.stringify(body) : body });
}

export const bytesOf = async (file: File): Promise<Buffer> => Buffer.from(await file.arrayBuffer());
