import { PUBLIC_URL_VARIABLE } from '../../../shared/runtime/settings.ts';
import { ACCOUNT, REGION, STAGE } from '../environment.ts';
import { LOOPBACK } from '../loopback.ts';
import { type GatewayRequest, spelledHeaders } from './request.ts';
import type { Match } from './router.ts';

const API_ID = 'local';

export type AuthorizerContext = Record<string, string>;

export function authorizerEvent(request: GatewayRequest, match: Match) {
  return {
    type: 'REQUEST',
    methodArn: `arn:aws:execute-api:${REGION}:${ACCOUNT}:${API_ID}/${STAGE}/${request.method}${request.path}`,
    ...commonFields(request, match, undefined),
  };
}

export function proxyEvent(
  request: GatewayRequest,
  match: Match,
  authorizer: AuthorizerContext | undefined,
  isBinary: boolean,
) {
  const body = request.body?.length ? request.body : undefined;
  const isBase64Encoded = body !== undefined && isBinary;
  return {
    ...commonFields(request, match, authorizer),
    body: body?.toString(isBase64Encoded ? 'base64' : 'utf8') ?? null,
    isBase64Encoded,
  };
}

function commonFields(request: GatewayRequest, match: Match, authorizer: AuthorizerContext | undefined) {
  const headers = spelledHeaders(request);
  // API Gateway splits a query at a semicolon too.
  const query = [...new URLSearchParams(request.query.replaceAll(';', '&'))];
  return {
    resource: match.resource,
    path: request.path,
    httpMethod: request.method,
    headers: Object.fromEntries(headers),
    multiValueHeaders: allValues(headers),
    queryStringParameters: query.length > 0 ? Object.fromEntries(query) : null,
    multiValueQueryStringParameters: query.length > 0 ? allValues(query) : null,
    pathParameters: match.pathParameters,
    stageVariables: { [PUBLIC_URL_VARIABLE]: request.origin },
    requestContext: {
      accountId: ACCOUNT,
      apiId: API_ID,
      stage: STAGE,
      requestId: request.id,
      requestTimeEpoch: Date.now(),
      protocol: 'HTTP/1.1',
      httpMethod: request.method,
      path: `/${STAGE}${request.path}`,
      resourcePath: match.resource,
      identity: { sourceIp: LOOPBACK, userAgent: request.headers.get('user-agent') ?? null },
      authorizer,
    },
  };
}

function allValues(pairs: [string, string][]): Record<string, string[]> {
  const values: Record<string, string[]> = Object.create(null);
  for (const [name, value] of pairs) values[name] = [...(values[name] ?? []), value];
  return values;
}
