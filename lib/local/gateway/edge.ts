import { runInNewContext } from 'node:vm';
import { viewerRequestSource } from '../../stack/edge/source.ts';
import type { GatewayAnswer } from './answers.ts';
import { type GatewayRequest, splitOnce } from './request.ts';

type Fields = Record<string, { value: string; multiValue?: { value: string }[] }>;

interface EdgeRequest {
  method: string;
  uri: string;
  querystring: Fields;
  headers: Fields;
}

interface EdgeResponse {
  statusCode: number;
  headers: Fields;
  body: { data: string };
}

type Handler = (event: { context: { requestId: string }; request: EdgeRequest }) => EdgeRequest | EdgeResponse;

/** Runs the CloudFront Function that the stack deploys. It gives the request to pass on, or an answer. */
export function loadEdge(): (request: GatewayRequest) => GatewayRequest | GatewayAnswer {
  const handler: Handler = runInNewContext(`${viewerRequestSource()}\nhandler;`);

  return (request) => {
    const querystring = fieldsOf(request.query ? request.query.split('&').map((pair) => splitOnce(pair, '=')) : []);
    const result = handler({
      context: { requestId: request.id },
      request: { method: request.method, uri: request.path, querystring, headers: fieldsOf(request.headers) },
    });
    const headers = pairsOf(result.headers);
    if ('statusCode' in result) {
      return { status: result.statusCode, headers: Object.fromEntries(headers), body: JSON.parse(result.body.data) };
    }
    const query = pairsOf(result.querystring).map((pair) => pair.join('='));
    const changed = headers.filter(([name, value]) => request.headers.get(name) !== value);
    const spellings = new Map([...request.spellings, ...changed.map(([name]) => [name, capitalize(name)] as const)]);
    return { ...request, path: result.uri, query: query.join('&'), headers: new Map(headers), spellings };
  };
}

/** CloudFront spells a header that its function has set as `X-Assay-Target`. Others may arrive in any case. */
function capitalize(name: string): string {
  return name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

function fieldsOf(pairs: Iterable<[string, string]>): Fields {
  const fields: Fields = Object.create(null);
  for (const [name, value] of pairs) {
    const field = fields[name];
    if (field) field.multiValue = [...(field.multiValue ?? [{ value: field.value }]), { value }];
    else fields[name] = { value };
  }
  return fields;
}

function pairsOf(fields: Fields): [string, string][] {
  return Object.entries(fields).flatMap(([name, field]) =>
    (field.multiValue ?? [field]).map(({ value }): [string, string] => [name, value]),
  );
}
