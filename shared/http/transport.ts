import { pipeline, Readable } from 'node:stream';
import { constants, createGzip } from 'node:zlib';
import type { Stream } from '../domain/collections.ts';
import { Failure, invalid } from '../domain/failure.ts';
import { jsonBytes } from '../domain/text.ts';
import type { Reply } from './reply.ts';
import type { Request } from './request.ts';

export interface LambdaResponse {
  statusCode: number;
  headers: Record<string, string>;
  body: string | Readable;
}

export interface Sending {
  /** How long the function has left. */
  remainingMs(): number;
  /** Called once, when the body has been made. `broken` says why it was broken off, if it was. */
  onEnd(broken?: { cause: unknown }): Promise<void>;
}

/** Lambda's 6 MiB for a buffered answer, less room for the headers. */
const BUFFERED_BYTES = 6_280_000;

/** Lambda cuts a stream at 200 MB, and at the function's timeout. Breaking off first leaves room to mark the end. */
const STREAMED_BYTES = 195_000_000;
const LAST_MS = 12_000;

/** Every piece of a CSV is a whole row, so this leaves a quote open. Cut JSON needs no mark: it is never closed. */
const CSV_BROKEN_OFF = '"This file is not complete: the answer was broken off.';

/** This much is gathered before the status is sent, so that most failures can still be answered properly. */
const HELD_BACK_CHARACTERS = 256 * 1024;

const WORTH_COMPRESSING_CHARACTERS = 16 * 1024;

function headersOf(request: Request, reply: Reply) {
  return {
    'Cache-Control': 'no-store',
    ...reply.headers,
    'X-Request-Id': request.id,
    'X-Content-Type-Options': 'nosniff',
  };
}

/** Joins small pieces into chunks of at least this size. Only the last one is smaller. */
async function* inChunks(pieces: Stream<string>, size: number): AsyncGenerator<string, void> {
  let chunk = '';
  for await (const piece of pieces) {
    chunk += piece;
    if (chunk.length < size) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

export async function buffered(request: Request, reply: Reply, { onEnd }: Sending): Promise<LambdaResponse> {
  // The gateway would pass it on as base64 to any client whose `Accept` does not name its type.
  if (Buffer.isBuffer(reply.body)) {
    throw invalid('format', 'With streaming off, this format needs the header Prefer: respond-async.');
  }
  const chunks = inChunks(reply.body, BUFFERED_BYTES);
  const body = (await chunks.next()).value ?? '';
  await chunks.return();
  if (jsonBytes(body) > BUFFERED_BYTES) {
    throw new Failure(
      'too-large',
      'The answer would be larger than 6 MB. Please ask for less, with page and per_page or a filter.',
    );
  }
  await onEnd();
  return { statusCode: reply.status, headers: headersOf(request, reply), body };
}

const acceptsGzip = (request: Request) =>
  /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i.test(request.headers['accept-encoding'] ?? '');

class OverLimitError extends Error {
  override readonly name = 'OverLimitError';
  readonly code: string;

  constructor(limit: 'size' | 'time') {
    super(`The answer has reached Lambda's limit of ${limit}.`);
    this.code = limit;
  }
}

/** Always bytes: middy would cut a string in the middle of a character. The gateway does not compress a stream. */
export async function streamed(request: Request, reply: Reply, sending: Sending): Promise<LambdaResponse> {
  if (Buffer.isBuffer(reply.body)) {
    await sending.onEnd();
    return { statusCode: reply.status, headers: headersOf(request, reply), body: Readable.from(reply.body) };
  }
  const chunks = inChunks(reply.body, HELD_BACK_CHARACTERS);
  const first = (await chunks.next()).value ?? '';
  const compresses = first.length >= WORTH_COMPRESSING_CHARACTERS && acceptsGzip(request);
  let sent = 0;

  // It never throws: an error in the response stream would end the process, and still count as a success.
  async function* text(): AsyncIterable<Buffer> {
    let broken: { cause: unknown } | undefined;
    try {
      yield Buffer.from(first);
      for await (const chunk of chunks) {
        const bytes = Buffer.from(chunk);
        if (sent + bytes.length > STREAMED_BYTES) throw new OverLimitError('size');
        if (sending.remainingMs() < LAST_MS) throw new OverLimitError('time');
        yield bytes;
      }
    } catch (cause) {
      broken = { cause };
      if (reply.headers['Content-Type']?.startsWith('text/csv')) yield Buffer.from(CSV_BROKEN_OFF);
    } finally {
      await sending.onEnd(broken);
    }
  }

  async function* counted(bytes: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    for await (const chunk of bytes) {
      sent += chunk.length;
      yield chunk;
    }
  }

  return {
    statusCode: reply.status,
    headers: { ...headersOf(request, reply), ...(compresses && { 'Content-Encoding': 'gzip' }) },
    body: Readable.from(counted(compresses ? gzipped(text()) : text()), { objectMode: false }),
  };
}

/** An error reaches the reader through the stream that is returned, so the callback has nothing to do. */
const gzipped = (bytes: AsyncIterable<Buffer>): Readable =>
  pipeline(bytes, createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 64 * 1024 }), () => {});
