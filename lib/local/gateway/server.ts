import type { ServerResponse } from 'node:http';
import { listenOnLoopback, type Service } from '../loopback.ts';
import { type GatewayAnswer, sendAnswer, URL_BYTES, URL_TOO_LONG } from './answers.ts';
import { type ApiOptions, localApi } from './api.ts';
import { loadEdge } from './edge.ts';
import { type GatewayRequest, readRequest } from './request.ts';
import { serveStatic } from './static-files.ts';

export interface GatewayOptions extends ApiOptions {
  port: number;
  staticDirectory?: string | undefined;
  /** Told why a request ended in a 503 or was cut off: a function crashed, timed out or answered wrongly. */
  onFault(requestId: string, error: unknown): void;
}

/** CloudFront and API Gateway in one, with their limits. */
export function startGateway(options: GatewayOptions): Promise<Service> {
  const runEdge = loadEdge();
  const api = localApi(options);

  async function serve(received: GatewayRequest, response: ServerResponse): Promise<GatewayAnswer | undefined> {
    const request = runEdge(received);
    if ('status' in request) return request;
    if (received.path.startsWith('/api/')) return api.serve(request, response);
    await serveStatic(options, request, response);
    return undefined;
  }

  return listenOnLoopback(async (message, response) => {
    const request = await readRequest(message);
    try {
      const answer = (message.url ?? '').length > URL_BYTES ? URL_TOO_LONG : await serve(request, response);
      if (answer) sendAnswer(response, request.id, answer);
    } catch (error) {
      options.onFault(request.id, error);
      // Once the status has gone out, only a broken connection tells the client that the body is not whole.
      if (response.headersSent) response.destroy();
      else replaceAnswer(response, request.id, api.refusal('DEFAULT_5XX', request));
    }
  }, options.port);
}

function replaceAnswer(response: ServerResponse, requestId: string, answer: GatewayAnswer): void {
  for (const name of response.getHeaderNames()) response.removeHeader(name);
  sendAnswer(response, requestId, answer);
}
