import { GATEWAY_ERRORS } from '../../../shared/contract/gateway-errors.ts';
import type { MappedResponse } from './body-types.ts';

type GatewayAnswer = (typeof GATEWAY_ERRORS)[keyof typeof GATEWAY_ERRORS];

/** An answer in the gateway's notation. `script` runs before the body is written. */
export function mappedResponse(
  { status, headers, body }: GatewayAnswer,
  place: 'gatewayresponse' | 'method.response',
  script = '',
): MappedResponse {
  const fixed = Object.entries(headers).map(([name, value]) => [`${place}.header.${name}`, `'${value}'`]);
  return {
    statusCode: String(status),
    responseParameters: { [`${place}.header.X-Request-Id`]: 'context.requestId', ...Object.fromEntries(fixed) },
    responseTemplates: { 'application/json': script + JSON.stringify(body) },
  };
}

const own = (answer: GatewayAnswer) => mappedResponse(answer, 'gatewayresponse');

/** Makes the gateway's own refusals look like those of the functions. */
export const GATEWAY_RESPONSES = {
  UNAUTHORIZED: own(GATEWAY_ERRORS.unauthorized),
  ACCESS_DENIED: own(GATEWAY_ERRORS.forbidden),
  MISSING_AUTHENTICATION_TOKEN: own(GATEWAY_ERRORS.unknownRoute),
  RESOURCE_NOT_FOUND: own(GATEWAY_ERRORS.unknownRoute),
  REQUEST_TOO_LARGE: own(GATEWAY_ERRORS.bodyTooLarge),
  THROTTLED: own(GATEWAY_ERRORS.throttled),
  AUTHORIZER_FAILURE: own(GATEWAY_ERRORS.unavailable),
  // A status on the default would replace that of every other 4xx.
  DEFAULT_4XX: { ...own(GATEWAY_ERRORS.badRequest), statusCode: undefined },
  DEFAULT_5XX: own(GATEWAY_ERRORS.unavailable),
};

export type GatewayResponseType = keyof typeof GATEWAY_RESPONSES;
