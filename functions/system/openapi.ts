import { BASE_PATH, ENDPOINTS, type Endpoint } from '../../shared/contract/index.ts';
import { type Route, takesIdempotencyKey } from '../../shared/contract/route.ts';
import { inDigits, LIMITS } from '../../shared/domain/limits.ts';
import { VERSION } from '../../shared/runtime/version.ts';
import { type Convert, schemaConverter } from './json-schema.ts';
import { responsesOf, sharedResponses } from './openapi-responses.ts';
import { describeWebhooks } from './openapi-webhooks.ts';

const TAGS: Record<Endpoint['group'], string> = {
  findings: 'Findings, their history, order and export.',
  projects: 'Projects and their testers.',
  clients: 'Clients and their portal users.',
  teams: 'Teams, their members and statistics.',
  templates: 'The library of vulnerability write-ups.',
  uploads: 'Imports, and every other route that takes a file.',
  attachments: 'Evidence, comments and retests.',
  reports: 'Reports and house templates.',
  jobs: 'Requests that are answered later.',
  people: 'Users, API keys, invitations and sign-in.',
  reference: 'Categories, project types and industries.',
  settings: "The firm's choices.",
  webhooks: 'Webhooks, their deliveries, and the events that they are sent.',
  audit: 'The audit log.',
  system: 'Health, and this description.',
};

function pathParameters(path: string) {
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name = '']) => {
    const isUuid = name.endsWith('_uuid') || name === 'upload_id';
    const type = name === 'delivery_id' ? 'string' : 'integer';
    return {
      name,
      in: 'path',
      required: true,
      schema: isUuid ? { type: 'string', format: 'uuid' } : { type },
    };
  });
}

function queryParameters(route: Route, convert: Convert) {
  const { properties = {}, required = [] } = route.query ? convert(route.query, 'input') : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
}

function headerParameters({ route, method }: Endpoint) {
  const header = (name: string, description: string) => ({
    name,
    in: 'header',
    description,
    schema: { type: 'string' },
  });
  const checksVersion = route.versioned && !route.creates && method !== 'GET';
  return [
    ...(takesIdempotencyKey(route)
      ? [header('Idempotency-Key', 'A repeat with the same key within 24 hours makes nothing new.')]
      : []),
    ...(route.job ? [header('Prefer', 'With `respond-async`, the answer is a job.')] : []),
    ...(checksVersion ? [header('If-Match', 'The ETag that was read. A stale one gets 412.')] : []),
  ];
}

function requestBodyOf(route: Route, convert: Convert) {
  const schema = route.body && convert(route.body, 'input');
  if (!route.upload)
    return schema && { required: Boolean(schema.required?.length), content: { 'application/json': { schema } } };

  const file = { type: 'string', format: 'binary', description: `Up to ${inDigits(LIMITS.fileBytes)} bytes.` };
  const form = { type: 'object', required: ['file'], properties: { file, ...schema?.properties } };
  const description = `From \`POST /files\`. Up to ${inDigits(route.fileBytes ?? LIMITS.fileBytes)} bytes.`;
  const file_id = { type: 'string', format: 'uuid', description };
  const json = { type: 'object', required: ['file_id'], properties: { file_id, ...schema?.properties } };
  return { required: true, content: { 'multipart/form-data': { schema: form }, 'application/json': { schema: json } } };
}

function whoMay({ access }: Route): string {
  if (access === 'public') return 'Needs no key.';
  const restricted = Object.entries(access.restricted ?? {}).map(
    ([field, roles]) => ` \`${field}\` is for: ${roles.join(', ')}.`,
  );
  return `For: ${access.roles.join(', ')}.${restricted.join('')}`;
}

function operationOf(endpoint: Endpoint, convert: Convert) {
  const { route, name, method } = endpoint;
  return {
    operationId: method === route.methods[0] ? name : `${name}By${method.charAt(0)}${method.slice(1).toLowerCase()}`,
    summary: route.summary,
    description: whoMay(route),
    tags: [endpoint.group],
    security: endpoint.needsKey ? undefined : [],
    parameters: [...pathParameters(route.path), ...queryParameters(route, convert), ...headerParameters(endpoint)],
    requestBody: requestBodyOf(route, convert),
    responses: responsesOf(endpoint, convert),
  };
}

/** OpenAPI 3.1, made from the same declarations that route, authorize and validate. */
export function describeApi() {
  const { components, convert } = schemaConverter();
  const paths: Record<string, object> = {};
  for (const endpoint of ENDPOINTS) {
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: operationOf(endpoint, convert) };
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Assay',
      version: VERSION,
      description: "A penetration-testing firm's clients, projects, findings and reports.",
    },
    servers: [{ url: BASE_PATH }],
    security: [{ apiKey: [] }],
    tags: Object.entries(TAGS).map(([name, description]) => ({ name, description })),
    paths,
    webhooks: describeWebhooks(convert),
    components: {
      securitySchemes: {
        apiKey: { type: 'http', scheme: 'bearer', description: 'An API key, which starts with `asy_`.' },
      },
      responses: sharedResponses(convert),
      schemas: components,
    },
  };
}
