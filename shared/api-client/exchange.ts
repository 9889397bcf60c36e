import pRetry from 'p-retry';
import { ApiError, refusalOf, unanswered, unreachable } from './api-error.ts';

/** Like `fetch`, which cannot tell how much of a body has gone. One that can calls `onSent` with the share. */
export type Fetch = (url: string, init: RequestInit & { onSent?(share: number): void }) => Promise<Response>;

export interface Transport {
  fetch: Fetch;
  /** How often a call is repeated after throttling, a passing fault or a lost answer. Default 4. */
  retries: number;
  /** The first wait between two tries, beside any that the server asks for. Each is twice the last. Default 500. */
  retryDelayMs: number;
  /** How long the server may be silent. Default 200,000, which is longer than CloudFront waits. */
  timeoutMs: number;
  /** Told of each failure that leads to another try. */
  onRetry?(error: ApiError): void;
}

export interface Outgoing {
  method: string;
  url: string;
  headers?: Record<string, string>;
  body?: string | FormData | Blob;
  /** The size of the body, whose sending adds to the time allowed. */
  bytes?: number;
  /** Whether sending it twice does no more than sending it once. */
  repeatable: boolean;
  signal?: AbortSignal;
  timeoutMs?: number;
  onSent?(share: number): void;
}

export interface Incoming {
  /** The method and address that it answers. */
  request: string;
  status: number;
  headers: Headers;
  body: Blob;
}

const SLOWEST_BYTES_PER_MS = 10;

/** A server that asks for a longer wait gets no retry: the caller hears of it instead. */
const LONGEST_WAIT_SECONDS = 120;

/** Sends a request until it is answered in whole, or another try would be unsafe or in vain. A refusal is thrown. */
export function exchange(transport: Transport, request: Outgoing): Promise<Incoming> {
  const { signal, repeatable } = request;
  return pRetry(() => attempt(transport, request), {
    signal,
    retries: transport.retries,
    minTimeout: transport.retryDelayMs,
    maxTimeout: 30 * transport.retryDelayMs,
    randomize: true,
    async shouldRetry({ error }) {
      if (!(error instanceof ApiError) || !(error.status === 429 || (repeatable && mayPass(error)))) return false;
      const { retryAfterSeconds = 0 } = error;
      if (retryAfterSeconds > LONGEST_WAIT_SECONDS) return false;
      transport.onRetry?.(error);
      await pause(retryAfterSeconds * 1000, signal);
      return true;
    },
  });
}

/** Node says why a connection failed. One that broke is worth another try, and an address that leads nowhere is not. */
function mayPass({ status, cause }: ApiError): boolean {
  if (status !== 0) return [502, 503, 504].includes(status);
  const { code } = Object(cause);
  return code === undefined || /^(ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_)/.test(code);
}

/** Without the query, which in a link to a file is its secret. */
const nameOf = ({ method, url }: Pick<Outgoing, 'method' | 'url'>) => `${method} ${url.split('?')[0]}`;

async function attempt(transport: Transport, request: Outgoing): Promise<Incoming> {
  const { method, url, headers, body, bytes = 0, signal, onSent, timeoutMs = transport.timeoutMs } = request;
  const named = nameOf(request);
  const stop = new AbortController();
  const cancel = () => stop.abort(signal?.reason);
  let timer: ReturnType<typeof setTimeout> | undefined;
  function allow(ms: number) {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(unanswered(named)), ms);
  }

  signal?.addEventListener('abort', cancel);
  allow(timeoutMs + bytes / SLOWEST_BYTES_PER_MS);
  let answer: Incoming;
  try {
    const response = await transport.fetch(url, { method, headers, body, signal: stop.signal, onSent });
    answer = { request: named, ...(await readWhole(response, () => allow(timeoutMs))) };
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : unreachable(named, Object(error).cause);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }

  if (answer.status >= 300) throw refusalOf(named, answer.status, await jsonIn(answer), answer.headers);
  return answer;
}

/** A long answer on a slow line has no time limit, so long as it keeps coming. */
async function readWhole({ status, headers, body }: Response, onChunk: () => void) {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const write = (chunk: Uint8Array<ArrayBuffer>) => {
    chunks.push(chunk);
    onChunk();
  };
  await body?.pipeTo(new WritableStream({ write }));
  return { status, headers, body: new Blob(chunks, { type: headers.get('Content-Type') ?? '' }) };
}

/** Nothing, if the body is not JSON. */
export function jsonIn({ body }: Incoming): Promise<unknown> {
  return new Response(body).json().catch(() => undefined);
}

export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', cancel);
      resolve();
    }, ms);
    signal?.addEventListener('abort', cancel, { once: true });
  });
}
