import type { ServerResponse } from 'node:http';
import { gatewayBody } from '../../stack/api/body.ts';
import { INTEGRATION } from '../../stack/api/body-types.ts';
import type { GatewayResponseType } from '../../stack/api/gateway-responses.ts';
import { type Functions, functionNamed } from '../lambda/functions.ts';
import { PAYLOAD_BYTES } from '../lambda/local-function.ts';
import type { GatewayAnswer } from './answers.ts';
import { authorize } from './authorize.ts';
import { proxyEvent } from './events.ts';
import { proxyBuffered, proxyStreamed } from './lambda-proxy.ts';
import { answerFrom, callService } from './mappings.ts';
import type { GatewayRequest } from './request.ts';
import { route } from './router.ts';

export interface ApiOptions {
  functions: Pick<Functions, 'get' | 'streams'>;
  bucketUrl: string;
}

/** API Gateway takes these in a query only when they are percent-encoded. */
const REFUSED_IN_QUERY = /[|{}]/;

/** API Gateway, run from the body that the stack deploys. Here a function's URI is its name. */
export function localApi({ functions, bucketUrl }: ApiOptions) {
  const body = gatewayBody({
    title: 'local',
    streams: functions.streams,
    functionUri: (name) => name,
    bucketUri: bucketUrl,
    uploadRoleArn: 'none',
  });
  const { authorizerUri } = body.components.securitySchemes.key['x-amazon-apigateway-authorizer'];
  const binaryTypes = body['x-amazon-apigateway-binary-media-types'];
  const functionAt = (uri: string) => functions.get(functionNamed(uri));

  /** The gateway looks only at the first type in a header. */
  const isBinary = (header = '') =>
    binaryTypes.includes(
      header
        .replace(/[;,].*/, '')
        .trim()
        .toLowerCase(),
    );

  const refusal = (type: GatewayResponseType, request: GatewayRequest) =>
    answerFrom(body['x-amazon-apigateway-gateway-responses'][type], request);

  /** Gives the gateway's own answer, or nothing if a function has answered. */
  async function serve(request: GatewayRequest, response: ServerResponse): Promise<GatewayAnswer | undefined> {
    if (!request.body) return refusal('REQUEST_TOO_LARGE', request);
    if (REFUSED_IN_QUERY.test(request.query)) return refusal('DEFAULT_4XX', request);
    const match = route(body, request.method, request.path);
    if (!match) return refusal('MISSING_AUTHENTICATION_TOKEN', request);

    const verdict = match.operation.security && (await authorize(functionAt(authorizerUri), request, match));
    if (typeof verdict === 'string') return refusal(verdict, request);
    const integration = match.operation[INTEGRATION];
    if (integration.type === 'aws') return callService(integration, request, verdict);

    const event = JSON.stringify(proxyEvent(request, match, verdict, isBinary(request.headers.get('content-type'))));
    if (Buffer.byteLength(event) > PAYLOAD_BYTES) return refusal('REQUEST_TOO_LARGE', request);

    const target = functionAt(integration.uri);
    if (integration.responseTransferMode === 'STREAM') await proxyStreamed(target, event, response);
    else await proxyBuffered(target, event, isBinary(request.headers.get('accept')), response);
    return undefined;
  }

  return { serve, refusal };
}
