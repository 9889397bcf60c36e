import type { APIGatewayProxyEvent } from 'aws-lambda';
import type { Caller } from '../access/caller.ts';
import type { Route } from '../contract/route.ts';
import type { FreeMap } from '../domain/free-map.ts';
import type { UploadedFile } from '../files/uploaded.ts';
import { PUBLIC_URL_VARIABLE } from '../runtime/settings.ts';

export interface Request {
  id: string;
  method: string;
  /** The declared path that the gateway matched, with the base path. */
  resource: string;
  path: string;
  params: Record<string, string | undefined>;
  query: Record<string, string>;
  /** By lower-case name. */
  headers: Record<string, string | undefined>;
  caller: Caller | undefined;
  /** The origin that links start with. The stack sets it, never the caller. */
  publicUrl: string;
  /** When the gateway got it, in milliseconds. */
  receivedAt: number;
  /** Set when a job sends it through the pipeline. */
  jobId?: string;
  bytes(): Promise<Buffer>;
}

export interface Body {
  fields: FreeMap;
  file?: UploadedFile;
  /** Equal for two requests that send the same thing. */
  identity: string;
}

export type BodyReader = (request: Request, route: Route) => Promise<Body>;

/** An empty value is no filter. A repeated name is joined by commas, so that no value is silently dropped. */
export function queryFrom(entries: [string, string[] | undefined][]): Record<string, string> {
  const joined = entries.map(([name, values = []]) => [name, values.filter(Boolean).join(',')] as const);
  return Object.fromEntries(joined.filter(([, value]) => value !== ''));
}

export function requestFrom(event: APIGatewayProxyEvent): Request {
  const caller: string | undefined = event.requestContext.authorizer?.caller;
  return {
    id: event.requestContext.requestId,
    method: event.httpMethod,
    resource: event.resource,
    path: event.path,
    params: event.pathParameters ?? {},
    query: queryFrom(Object.entries(event.multiValueQueryStringParameters ?? {})),
    headers: Object.fromEntries(
      Object.entries(event.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
    ),
    caller: caller ? JSON.parse(caller) : undefined,
    publicUrl: event.stageVariables?.[PUBLIC_URL_VARIABLE] ?? '',
    receivedAt: event.requestContext.requestTimeEpoch,
    bytes: async () => Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8'),
  };
}
