import type { CustomFetch } from 'openid-client';
import { callOut } from '../../../shared/outbound/call-out.ts';

/** A sign-in makes up to three calls, within the gateway's 29 seconds. */
const TIMEOUT_MS = 8000;
const MOST_BYTES = 1_000_000;

/** The library's requests, under the rule for addresses that users give. */
export const providerFetch: CustomFetch = async (url, { method, headers, body }) => {
  const answer = await callOut(url, { method, headers, body: body?.toString(), timeoutMs: TIMEOUT_MS });
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of answer) {
    size += chunk.length;
    if (size > MOST_BYTES) throw new RangeError("The provider's answer is too large.");
    chunks.push(chunk);
  }
  const contentType = answer.headers['content-type'] ?? '';
  return new Response(Buffer.concat(chunks), { status: answer.statusCode, headers: { 'content-type': contentType } });
};
