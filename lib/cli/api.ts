import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import * as z from 'zod';
import { BASE_PATH } from '../../shared/contract/route.ts';
import { systemCode } from '../local/start-error.ts';
import { CommandError } from './command-error.ts';
import { showProgress } from './progress.ts';

const MOST_ATTEMPTS = 5;
const PASSING_STATUSES = [429, 502, 503, 504];

const Success = z.object({ success: z.literal(true), data: z.unknown().optional() });
const Refusal = z.object({ message: z.string(), errors: z.record(z.string(), z.array(z.string())).optional() });

/** What the commands use of a thing that they made. */
export const Made = z.object({ id: z.int(), uuid: z.string().default('') });
export type Made = z.infer<typeof Made>;

export type Api = ReturnType<typeof apiAt>;

/** An answer that is not the one asked for. The next request may well succeed. */
export class BadAnswer extends CommandError {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** The instance at `address` or ASSAY_URL, as the holder of ASSAY_API_KEY. */
export function connect(address = process.env.ASSAY_URL, attempts = MOST_ATTEMPTS): Api {
  if (!address) throw new CommandError("Give the instance's address as an argument, or in ASSAY_URL.");
  const origin = originOf(address);
  const key = process.env.ASSAY_API_KEY?.trim();
  if (!key) throw new CommandError('Put an API key in ASSAY_API_KEY.');
  if (!/^asy_\w+$/.test(key)) throw new CommandError('ASSAY_API_KEY does not hold an API key: those start with asy_.');
  return apiAt(origin, key, attempts);
}

export function originOf(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || !['', BASE_PATH].includes(url.pathname.replace(/\/$/, ''))) {
    throw new CommandError(`${address} is not an instance's address, such as https://assay.example.com.`);
  }
  if (url.protocol === 'http:' && !['127.0.0.1', 'localhost', '[::1]'].includes(url.hostname)) {
    throw new CommandError('Use https: plain http would show the key to the network.');
  }
  return url.origin;
}

export function apiAt(origin: string, key: string, attempts = MOST_ATTEMPTS) {
  /** One attempt, whatever its answer. */
  async function request(method: string, path: string, body?: object, extraHeaders = {}): Promise<Response> {
    const headers = new Headers({ authorization: `Bearer ${key}`, accept: 'application/json', ...extraHeaders });
    if (body && !(body instanceof FormData)) headers.set('content-type', 'application/json');
    const content = body instanceof FormData ? body : JSON.stringify(body);
    return fetch(`${origin}${BASE_PATH}${path}`, { method, headers, body: content }).catch((error) => {
      throw new CommandError(`${origin} gave no answer (${error.cause?.message || error.message}).`, {
        cause: error.cause,
      });
    });
  }

  /** Rides out throttling and lost answers. The idempotency key keeps a repeat from making anything twice. */
  async function persist(method: string, path: string, body?: object, once: string = randomUUID()): Promise<Response> {
    const headers = method === 'POST' ? { 'idempotency-key': once } : {};
    for (let attempt = 1; attempt < attempts; attempt += 1) {
      const response = await request(method, path, body, headers).catch(unlessBroken);
      if (response && !PASSING_STATUSES.includes(response.status)) return response;
      await response?.body?.cancel();
      const seconds = secondsIn(response?.headers.get('retry-after')) ?? attempt;
      showProgress(`${origin} is busy. Trying again in ${seconds} s`);
      await pause(1000 * seconds);
    }
    return request(method, path, body, headers);
  }

  /** The whole answer. Any refusal is thrown. `once` is the idempotency key, where that must outlast the command. */
  async function answer<Body>(method: string, path: string, schema: z.ZodType<Body>, body?: object, once?: string) {
    const response = await persist(method, path, body, once);
    const json: unknown = await response.json().catch(() => undefined);
    const route = `${method} ${path.split('?')[0]}`;
    const { ok, status } = response;
    if (!ok) throw new BadAnswer(`${route} got ${status}: ${reasonIn(json)}`, status);
    const parsed = Success.safeParse(json).success ? schema.safeParse(json) : undefined;
    if (!parsed?.success) throw new BadAnswer(`${route} got an answer that is not Assay's, or was cut short.`, status);
    return parsed.data;
  }

  /** The answer's `data`. */
  async function call<Data>(method: string, path: string, schema: z.ZodType<Data>, body?: object): Promise<Data> {
    const Envelope = Success.transform(({ data }): unknown => data).pipe(schema);
    return answer(method, path, Envelope, body);
  }

  return {
    origin,
    key,
    request,
    answer,
    call,
    get: <Data>(path: string, schema: z.ZodType<Data>) => call('GET', path, schema),
    create: (path: string, body: object) => call('POST', path, Made, body),
    send: (method: string, path: string, body?: object) => call(method, path, z.unknown(), body),
  };
}

/** `Retry-After` is a number of seconds or a date. */
function secondsIn(retryAfter: string | null | undefined): number | undefined {
  if (!retryAfter) return undefined;
  const seconds = /^[\d.]+$/.test(retryAfter)
    ? Number(retryAfter)
    : Math.ceil((Date.parse(retryAfter) - Date.now()) / 1000);
  return seconds >= 0 ? seconds : undefined;
}

/** A connection that broke is worth another try. An address that leads nowhere is not. */
function unlessBroken(error: Error): undefined {
  const codes: unknown[] = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET', 'UND_ERR_HEADERS_TIMEOUT'];
  if (codes.includes(systemCode(error.cause))) return undefined;
  throw error;
}

function reasonIn(json: unknown): string {
  const refusal = Refusal.safeParse(json).data;
  if (!refusal) return "the answer is not in the API's form.";
  return refusal.errors ? Object.values(refusal.errors).flat().join(' ') : refusal.message;
}

export function formWith(content: string | Uint8Array, filename: string): FormData {
  const form = new FormData();
  form.set('file', new Blob([content]), filename);
  return form;
}
