import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream/promises';
import { LOOPBACK } from '../loopback.ts';

const GATEWAY_BODY_BYTES = 10 * 1024 * 1024;

export interface GatewayRequest {
  id: string;
  method: string;
  /** Path and query are still percent-encoded. */
  path: string;
  query: string;
  /** By lower-case name. */
  headers: Map<string, string>;
  /** How each header's name is spelt, by lower-case name. */
  spellings: Map<string, string>;
  /** Where the gateway listens. Never taken from a header. */
  origin: string;
  /** `undefined` if it was larger than the gateway takes. */
  body: Buffer | undefined;
}

/** Reads to the end even what it will refuse: a client that is still sending would miss the answer. */
export async function readRequest(message: IncomingMessage): Promise<GatewayRequest> {
  const chunks: Buffer[] = [];
  let size = 0;
  if (message.headers['content-length'] || message.headers['transfer-encoding']) {
    message.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= GATEWAY_BODY_BYTES) chunks.push(chunk);
    });
    await finished(message);
  }

  const names = message.rawHeaders.filter((_text, index) => index % 2 === 0);
  const [path, query] = splitOnce(message.url ?? '/', '?');
  return {
    id: randomUUID(),
    method: message.method ?? 'GET',
    path,
    query,
    headers: new Map(Object.entries(message.headers).map(([name, value]) => [name, String(value)])),
    spellings: new Map(names.map((name) => [name.toLowerCase(), name])),
    origin: `http://${LOOPBACK}:${message.socket.localPort}`,
    body: size <= GATEWAY_BODY_BYTES ? Buffer.concat(chunks) : undefined,
  };
}

export function spelledHeaders({ headers, spellings }: GatewayRequest): [string, string][] {
  return [...headers].map(([name, value]) => [spellings.get(name) ?? name, value]);
}

export function splitOnce(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}
