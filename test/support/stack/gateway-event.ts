import { randomUUID } from 'node:crypto';

/** A GET as API Gateway documents it, behind CloudFront. It is written apart from the local gateway, to check it. */
export function gatewayEvent(
  resource: string,
  pathParameters: Record<string, string>,
  key: string,
  authorizer?: object,
) {
  const path = resource.replace(/\{(\w+)\}/g, (_variable, name) => pathParameters[name]);
  const headers = {
    Accept: '*/*',
    Authorization: `Bearer ${key}`,
    'CloudFront-Forwarded-Proto': 'https',
    Host: 'api.example.com',
    'User-Agent': 'curl/8.5.0',
    'X-Forwarded-For': '192.0.2.1, 198.51.100.1',
  };
  return {
    resource,
    path,
    httpMethod: 'GET',
    headers,
    multiValueHeaders: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value]])),
    queryStringParameters: null,
    multiValueQueryStringParameters: null,
    pathParameters: path === resource ? null : pathParameters,
    stageVariables: { publicUrl: 'https://assay.example.com' },
    requestContext: {
      accountId: '111111111111',
      apiId: 'a1b2c3d4e5',
      authorizer,
      httpMethod: 'GET',
      identity: { sourceIp: '198.51.100.1', userAgent: 'curl/8.5.0' },
      path: `/live${path}`,
      protocol: 'HTTP/1.1',
      requestId: randomUUID(),
      requestTimeEpoch: Date.now(),
      resourcePath: resource,
      stage: 'live',
    },
    body: null,
    isBase64Encoded: false,
  };
}
