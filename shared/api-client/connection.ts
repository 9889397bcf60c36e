import { exchange, type Incoming } from './exchange.ts';
import { resultOfJob } from './jobs.ts';
import { type Connection, envelopeOf, send } from './request.ts';
import type { RouteEntry } from './route-table.ts';
import type { AnyInput } from './types.ts';
import { withFile } from './uploads.ts';

const ACCEPTED = 202;

/** The answer's JSON, with its `ETag`. Its type is the route's, which only the caller knows. */
export function callRoute<Result>(connection: Connection, route: RouteEntry, input: AnyInput): Promise<Result> {
  async function call(given: AnyInput): Promise<Result> {
    const query = route.redirects ? { ...given.query, redirect: false } : given.query;
    const answer = await send(connection, route, { ...given, query });
    const json = await (answer.status === ACCEPTED ? resultOfJob(connection, answer, given) : envelopeOf(answer));
    return { ...json, etag: answer.headers.get('ETag') ?? undefined };
  }

  const { file } = input;
  return file ? withFile(connection, route, { ...input, file }, call) : call(input);
}

interface Link {
  data: { url: string; filename?: string };
}

/** For a route that answers with a file, or with a link to one. */
export async function downloadFrom(connection: Connection, route: RouteEntry, input: AnyInput): Promise<File> {
  async function follow({ data: { url, filename } }: Link) {
    return fileIn(await exchange(connection, { method: 'GET', url, repeatable: true, signal: input.signal }), filename);
  }

  if (route.redirects) return follow(await callRoute(connection, route, input));
  const answer = await send(connection, route, input);
  return answer.status === ACCEPTED ? follow(await resultOfJob(connection, answer, input)) : fileIn(answer);
}

/** A browser shows a script the bucket's headers only in part, so a name that came with the link goes first. */
function fileIn({ headers, body }: Incoming, filename?: string): File {
  const disposition = headers.get('Content-Disposition') ?? '';
  const encoded = /filename\*=UTF-8''([^;]+)/.exec(disposition)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1];
  return new File([body], filename ?? name ?? 'download', { type: body.type });
}
