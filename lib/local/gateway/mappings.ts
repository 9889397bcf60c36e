import type { MappedResponse, ServiceIntegration } from '../../stack/api/body-types.ts';
import type { GatewayAnswer } from './answers.ts';
import type { AuthorizerContext } from './events.ts';
import { type GatewayRequest, spelledHeaders } from './request.ts';

// As much of API Gateway's parameter mappings and templates as the body uses.

/** The values that a mapping may name. As on AWS, a header is found only by its exact spelling. */
type Sources = Map<string, string | undefined>;

const SETS_HEADER = /^#set\(\$context\.responseOverride\.header\.([\w-]+) = "(.*)"\)\n/;

function sourcesOf(request: GatewayRequest, authorizer?: AuthorizerContext): Sources {
  return new Map([
    ['context.requestId', request.id],
    ['context.authorizer.principalId', authorizer?.principalId],
    ...spelledHeaders(request).map(([name, value]) => [`method.request.header.${name}`, value] as const),
  ]);
}

/** The values that mappings give to the path or to the headers, by name. */
function mapped(mappings: Record<string, string>, part: 'path' | 'header', sources: Sources): Record<string, string> {
  const values = Object.entries(mappings).flatMap(([destination, source]) => {
    const name = destination.split(`.${part}.`)[1];
    const value = source.startsWith("'") ? source.slice(1, -1) : sources.get(source);
    return name && value ? [[name, value]] : [];
  });
  return Object.fromEntries(values);
}

/** A response without a status of its own is the one for bad requests. */
export function answerFrom(response: MappedResponse, request: GatewayRequest): GatewayAnswer {
  const template = response.responseTemplates['application/json'].replaceAll('$context.requestId', request.id);
  const [, header, value] = SETS_HEADER.exec(template) ?? [];
  return {
    status: Number(response.statusCode ?? 400),
    headers: {
      ...mapped(response.responseParameters, 'header', sourcesOf(request)),
      ...(header && value && { [header]: value }),
    },
    body: JSON.parse(template.replace(SETS_HEADER, '')),
  };
}

/** Passes a request on to an AWS service, with no function between. */
export async function callService(
  { uri, httpMethod, requestParameters, responses }: ServiceIntegration,
  request: GatewayRequest,
  authorizer: AuthorizerContext | undefined,
): Promise<GatewayAnswer> {
  const sources = sourcesOf(request, authorizer);
  const variables = mapped(requestParameters, 'path', sources);
  const url = uri.replace(/\{(\w+)\}/g, (_variable, name: string) => variables[name] ?? '');
  const headers = { 'user-agent': 'app/gateway', ...mapped(requestParameters, 'header', sources) };

  const answer = await fetch(url, { method: httpMethod, headers, body: request.body });
  await answer.arrayBuffer();
  const response = responses[answer.status] ?? responses.default;
  if (!response) throw new Error(`The integration has no response for ${answer.status}.`);
  return answerFrom(response, request);
}
