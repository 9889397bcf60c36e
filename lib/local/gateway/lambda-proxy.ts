import type { ServerResponse } from 'node:http';
import * as z from 'zod';
import type { LocalFunction } from '../lambda/local-function.ts';

const headerValue = z.union([z.string(), z.number(), z.boolean()]);

/** Strict, as API Gateway is: a key that it does not know makes the whole answer malformed. */
const head = z.strictObject({
  statusCode: z.int().min(200).max(599),
  headers: z.record(z.string(), headerValue).optional(),
  multiValueHeaders: z.record(z.string(), z.array(headerValue)).optional(),
});
const prelude = head.extend({ cookies: z.array(z.string()).optional() });
const bufferedAnswer = head.extend({ body: z.string().nullish(), isBase64Encoded: z.boolean().optional() });

export async function proxyBuffered(
  target: LocalFunction,
  event: string,
  acceptsBinary: boolean,
  response: ServerResponse,
): Promise<void> {
  const answer = bufferedAnswer.parse(JSON.parse(await target.invoke(event)));
  // API Gateway decodes a body only for a client that asks for a binary media type.
  const decode = answer.isBase64Encoded && acceptsBinary;
  setHead(response, answer);
  response.end(Buffer.from(answer.body ?? '', decode ? 'base64' : 'utf8'));
}

/** As on AWS, a function runs to its end even if the client has gone. */
export function proxyStreamed(target: LocalFunction, event: string, response: ServerResponse): Promise<void> {
  return target.invokeStreamed(event, (part) => {
    if (response.destroyed) return;
    if (!response.headersSent) {
      const parsed = prelude.parse(JSON.parse(part.prelude ?? 'null'));
      setHead(response, parsed);
      if (parsed.cookies) response.setHeader('Set-Cookie', parsed.cookies);
    }
    if (part.next === 'end') response.end(part.bytes);
    else response.write(part.bytes);
    return part.next === 'waiting' && response.writableNeedDrain ? drained(response) : undefined;
  });
}

function setHead(response: ServerResponse, { statusCode, headers = {}, multiValueHeaders = {} }: z.infer<typeof head>) {
  response.statusCode = statusCode;
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, String(value));
  for (const [name, values] of Object.entries(multiValueHeaders)) response.setHeader(name, values.map(String));
}

function drained(response: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      response.off('drain', done).off('close', done);
      resolve();
    };
    response.on('drain', done).on('close', done);
  });
}
