import { BASE_PATH, ENDPOINTS } from '../../../shared/contract/index.ts';
import { LARGE_UPLOAD } from '../../../shared/files/layout.ts';
import { FUNCTIONS, type FunctionName } from '../../functions.ts';
import { ANY_METHOD, INTEGRATION, type Operation, type Parameter, type Wiring } from './body-types.ts';
import { GATEWAY_RESPONSES } from './gateway-responses.ts';
import { largeUploadOperation } from './large-upload.ts';

export type GatewayBody = ReturnType<typeof gatewayBody>;

const WITH_KEY: Pick<Operation, 'security'> = { security: [{ key: [] }] };

/** The whole gateway as one OpenAPI document. The stack deploys it, and the local gateway runs it. */
export function gatewayBody(wiring: Wiring) {
  return {
    openapi: '3.0.1',
    info: { title: wiring.title, version: '1' },
    paths: pathsOf(wiring),
    components: {
      securitySchemes: {
        key: {
          type: 'apiKey',
          in: 'header',
          name: 'Authorization',
          'x-amazon-apigateway-authtype': 'custom',
          'x-amazon-apigateway-authorizer': {
            type: 'request',
            authorizerUri: wiring.functionUri('authorizer'),
            identitySource: 'method.request.header.Authorization',
            // A revoked key must fail on its very next request.
            authorizerResultTtlInSeconds: 0,
          },
        },
      },
    },
    'x-amazon-apigateway-binary-media-types': ['multipart/form-data'],
    'x-amazon-apigateway-gateway-responses': GATEWAY_RESPONSES,
  };
}

function pathsOf(wiring: Wiring) {
  const paths: Record<string, Record<string, Operation>> = {};
  const at = (path: string) => {
    // Left to itself, the gateway answers 403 to an unknown path or method.
    paths[path] ??= { [ANY_METHOD]: functionOperation(wiring, 'system', path) };
    return paths[path];
  };

  at('/{proxy+}');
  at(BASE_PATH + LARGE_UPLOAD.path).post = { ...largeUploadOperation(wiring), ...WITH_KEY };
  for (const { group, method, path, needsKey } of ENDPOINTS) {
    at(BASE_PATH + path)[method.toLowerCase()] = {
      ...functionOperation(wiring, group, path),
      ...(needsKey && WITH_KEY),
    };
  }
  return paths;
}

function functionOperation(wiring: Wiring, name: FunctionName, path: string): Operation {
  const streamed = { responseTransferMode: 'STREAM', timeoutInMillis: FUNCTIONS[name].timeoutSeconds * 1000 } as const;
  const parameters = (path.match(/(?<=\{)\w+/g) ?? []).map(
    (variable): Parameter => ({ name: variable, in: 'path', required: true, schema: { type: 'string' } }),
  );
  return {
    ...(parameters.length > 0 && { parameters }),
    responses: { 200: { description: 'OK' } },
    [INTEGRATION]: {
      type: 'aws_proxy',
      httpMethod: 'POST',
      uri: wiring.functionUri(name),
      ...(wiring.streams(name) && streamed),
    },
  };
}
