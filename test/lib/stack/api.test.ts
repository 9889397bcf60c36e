import { describe, expect, test } from '@jest/globals';
import { createConfig, lintFromString } from '@redocly/openapi-core';
import { FUNCTIONS } from '../../../lib/functions.ts';
import { ENDPOINTS } from '../../../shared/contract/index.ts';
import { synthesiseStage } from '../../support/stack/synthesis.ts';
import { asText, bodyOf, functionsOf, methodsOf, resourcesOf, statementsOf } from '../../support/stack/template.ts';

const { template } = await synthesiseStage();
const body = bodyOf(template);
const methods = methodsOf(template);
const functions = functionsOf(template);
const nameOf = (uri) => Object.keys(functions).find((name) => asText(uri).includes(`<${functions[name].id}>`));
const summaryOf = ({ integration, security }) => ({ function: nameOf(integration.uri), security });
const WITH_KEY = [{ key: [] }];

test('each declared route reaches its function, behind the authorizer unless it is public', () => {
  const declared = ENDPOINTS.map(({ method, path, group, needsKey }) => [
    `${method} /api/v1${path}`,
    { function: group, security: needsKey ? WITH_KEY : undefined },
  ]);
  const deployed = Object.entries(methods)
    .filter(([route]) => !route.startsWith('ANY') && route !== 'POST /api/v1/uploads')
    .map(([route, method]) => [route, summaryOf(method)]);
  expect(Object.fromEntries(deployed)).toEqual(Object.fromEntries(declared));
});

test('any other path or method reaches the system function, without a key', () => {
  const paths = new Set(['/{proxy+}', ...Object.keys(methods).map((route) => route.split(' ')[1])]);
  for (const path of paths) {
    expect(summaryOf(methods[`ANY ${path}`])).toEqual({ function: 'system', security: undefined });
  }
});

test('no path has two variables in one place, which the gateway would refuse', () => {
  const variables = Object.keys(body.paths).flatMap((path) =>
    [...path.matchAll(/\{.*?\}/g)].map((match) => path.slice(0, match.index) + match[0]),
  );
  const parents = [...new Set(variables)].map((path) => path.replace(/[^/]+$/, ''));
  expect(parents).toEqual([...new Set(parents)]);
});

test('the body is valid OpenAPI', async () => {
  const rules = { struct: 'error', 'path-parameters-defined': 'error' };
  const source = JSON.stringify(body);
  const problems = await lintFromString({ source, config: await createConfig({ rules }) });
  expect(problems.map(({ message, location }) => `${location[0].pointer}: ${message}`)).toEqual([]);
});

test('a function streams exactly where its methods do, and is given the time that it needs', () => {
  for (const { integration } of Object.values(methods).filter((method) => method.integration.type === 'aws_proxy')) {
    const name = nameOf(integration.uri);
    const streams = FUNCTIONS[name].streams === true;
    expect(functions[name].Environment.Variables.ASSAY_STREAMING).toBe(String(streams));
    expect(integration.responseTransferMode).toBe(streams ? 'STREAM' : undefined);
    expect(asText(integration.uri).endsWith('/response-streaming-invocations')).toBe(streams);
    expect(integration.timeoutInMillis ?? 29_000).toBe(functions[name].Timeout * 1000);
  }
});

test('the gateway may call each function that its body names, and no other', () => {
  const named = Object.values(methods).flatMap(({ integration }) => nameOf(integration.uri) ?? []);
  const permitted = resourcesOf(template, 'AWS::Lambda::Permission')
    .filter(({ Principal }) => Principal === 'apigateway.amazonaws.com')
    .map(({ FunctionName }) => nameOf(FunctionName));
  expect(permitted.sort()).toEqual([...new Set(named), 'authorizer'].sort());
});

test('the authorizer is asked on every request', () => {
  const authorizer = body.components.securitySchemes.key['x-amazon-apigateway-authorizer'];
  expect(nameOf(authorizer.authorizerUri)).toBe('authorizer');
  expect(authorizer).toMatchObject({
    type: 'request',
    identitySource: 'method.request.header.Authorization',
    authorizerResultTtlInSeconds: 0,
  });
});

test("the body replaces all routes, in an API that is not the first release's, and the stage knows the public URL", () => {
  const [api] = resourcesOf(template, 'AWS::ApiGateway::RestApi');
  expect([api.id, api.Mode]).toEqual([expect.stringMatching(/^AssayGateway/), 'overwrite']);
  expect(resourcesOf(template, 'AWS::ApiGateway::Stage')[0].Variables).toEqual({
    publicUrl: template.Outputs.Url.Value,
  });
});

test('the API is regional and throttled, and changes nothing that the account shares', () => {
  expect(resourcesOf(template, 'AWS::ApiGateway::RestApi')).toMatchObject([
    { EndpointConfiguration: { Types: ['REGIONAL'] } },
  ]);
  expect(body['x-amazon-apigateway-binary-media-types']).toEqual(['multipart/form-data']);
  expect(resourcesOf(template, 'AWS::ApiGateway::Stage')[0].MethodSettings).toMatchObject([
    { ThrottlingRateLimit: 200, ThrottlingBurstLimit: 400, DataTraceEnabled: false },
  ]);
  expect(resourcesOf(template, 'AWS::ApiGateway::Account')).toEqual([]);
});

test.each([
  ['UNAUTHORIZED', '401', undefined],
  ['ACCESS_DENIED', '403', undefined],
  ['MISSING_AUTHENTICATION_TOKEN', '404', undefined],
  ['THROTTLED', '429', "'2'"],
  ['AUTHORIZER_FAILURE', '503', "'2'"],
  ['DEFAULT_5XX', '503', "'2'"],
  ['DEFAULT_4XX', undefined, undefined],
])("the gateway's own %s has the API's shape", (type, status, retryAfter) => {
  const response = body['x-amazon-apigateway-gateway-responses'][type];
  expect(response.statusCode).toBe(status);
  expect(response.responseParameters).toEqual({
    'gatewayresponse.header.X-Request-Id': 'context.requestId',
    'gatewayresponse.header.Retry-After': retryAfter,
  });
  expect(JSON.parse(response.responseTemplates['application/json'])).toEqual({
    success: false,
    message: expect.any(String),
  });
});

describe('a large upload', () => {
  const { integration, security, parameters } = methods['POST /api/v1/uploads'];

  test("is put as it came, under the caller's id, with what is needed to finish it", () => {
    expect(security).toEqual(WITH_KEY);
    expect(asText(integration.uri)).toMatch(/:s3:path\/<AssayStorageBucket\w+>\/uploads\/\{user\}\/\{request\}$/);
    expect(integration.httpMethod).toBe('PUT');
    expect([integration.contentHandling, integration.requestTemplates]).toEqual([undefined, undefined]);
    expect(integration.requestParameters).toEqual({
      'integration.request.path.user': 'context.authorizer.principalId',
      'integration.request.path.request': 'context.requestId',
      'integration.request.header.Content-Type': 'method.request.header.X-Assay-Content-Type',
      'integration.request.header.x-amz-meta-target': 'method.request.header.X-Assay-Target',
      'integration.request.header.x-amz-meta-idempotency-key': 'method.request.header.X-Assay-Idempotency-Key',
    });
    expect(parameters).toContainEqual(expect.objectContaining({ name: 'X-Assay-Idempotency-Key', required: false }));
  });

  test('is redirected only when S3 has taken it', () => {
    const { 200: stored, default: otherwise, ...more } = integration.responses;
    expect([stored.statusCode, otherwise.statusCode, more]).toEqual(['303', '503', {}]);
    expect(stored.responseTemplates['application/json']).toContain('Location = "/api/v1/uploads/$context.requestId"');
  });

  test('is put by a role that can do nothing else', () => {
    expect(statementsOf(template, asText(integration.credentials))).toMatchObject([
      { actions: ['s3:PutObject'], resources: [expect.stringMatching(/>\/uploads\/\*$/)] },
    ]);
  });
});

test("the stack leaves a firm room below AWS's limits on resources, paths and the size of a template", () => {
  expect(Object.keys(template.Resources).length).toBeLessThanOrEqual(220);
  expect(Object.keys(body.paths).length).toBeLessThan(200);
  expect(JSON.stringify(template, null, 1).length).toBeLessThan(800_000);
});
