import type * as z from 'zod';
import { flag } from '../contract/input.ts';
import type { Route } from '../contract/route.ts';
import type { Stream } from '../domain/collections.ts';
import { isFreeMap } from '../domain/free-map.ts';
import { attachment } from '../files/attachment.ts';
import { etagOf, namesVersion } from './etag.ts';
import type { AnswerFile, AnyResult } from './handler.ts';
import { projectionOf } from './projection.ts';
import type { Request } from './request.ts';

export interface Reply {
  status: number;
  headers: Record<string, string>;
  /** Work that goes on once the answer has been sent. It never fails. */
  afterwards?: Promise<void>;
  body: Stream<string> | Buffer;
}

export const JSON_TYPE = { 'Content-Type': 'application/json' };

function fileReply({ contentType, filename, content }: AnswerFile): Reply {
  const headers = { 'Content-Type': contentType, ...(filename && { 'Content-Disposition': attachment(filename) }) };
  return { status: 200, headers, body: content };
}

function cacheableReply(request: Request, file: AnswerFile, digest: string): Reply {
  const caching = { ETag: etagOf(digest), 'Cache-Control': 'public, max-age=300' };
  if (namesVersion(request.headers['if-none-match'], digest)) return { status: 304, headers: caching, body: [] };
  const reply = fileReply(file);
  return { ...reply, headers: { ...reply.headers, ...caching } };
}

/** The other fields come after the items, by when those have been counted. */
async function* listBody(route: Route, item: z.ZodType, result: AnyResult): AsyncIterable<string> {
  const project = projectionOf(item);
  let total = 0;
  yield '{"success":true,"data":[';
  for await (const one of result.data as Stream<unknown>) {
    yield `${total === 0 ? '' : ','}${JSON.stringify(project(one))}`;
    total += 1;
  }
  yield `],${JSON.stringify(route.returns?.parse({ total, ...result })).slice(1)}`;
}

/** Whatever a handler returns goes out through the route's schemas, which drop all that they do not declare. */
export function replyTo(request: Request, route: Route, result: AnyResult): Reply {
  if (route.cacheable && result.file?.digest) return cacheableReply(request, result.file, result.file.digest);
  if (result.file) return fileReply(result.file);
  if (route.lists) return { status: 200, headers: JSON_TYPE, body: listBody(route, route.lists, result) };

  const fields = route.returns?.parse(result);
  const body = [JSON.stringify({ success: true, message: result.message ?? route.message, ...fields })];
  if (route.redirects && flag.safeParse(request.query.redirect).data !== false && isFreeMap(fields?.data)) {
    return { status: 302, headers: { ...JSON_TYPE, Location: String(fields.data.url) }, body };
  }
  const etag = route.versioned && result.version !== undefined && { ETag: etagOf(result.version) };
  return { status: route.creates ? 201 : 200, headers: { ...JSON_TYPE, ...etag }, body };
}
