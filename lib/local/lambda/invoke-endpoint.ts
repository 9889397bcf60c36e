import type { ServerResponse } from 'node:http';
import { listenOnLoopback, readBody, type Service } from '../loopback.ts';
import { type Functions, isFunctionName, type LocalFunctionName } from './functions.ts';
import { PAYLOAD_BYTES } from './local-function.ts';
import { FunctionError } from './sandbox.ts';

/** A function that streams may be invoked in this way too. Lambda then gathers its answer. */
async function invokeWhole(functions: Functions, name: LocalFunctionName, event: string): Promise<string | Buffer> {
  if (!functions.streams(name)) return functions.get(name).invoke(event);
  const parts: Uint8Array[] = [];
  await functions.get(name).invokeStreamed(event, ({ bytes }) => void parts.push(bytes));
  return Buffer.concat(parts);
}

/** Lambda's Invoke API, by which one function calls another. */
export function startInvokeEndpoint(functions: () => Functions): Promise<Service> {
  return listenOnLoopback(async (request, response) => {
    const event = await readBody(request);
    const name = /^\/2015-03-31\/functions\/([\w-]+)\/invocations/.exec(request.url ?? '')?.[1] ?? '';
    response.setHeader('content-type', 'application/json');
    if (!isFunctionName(name)) return refuse(response, 404, 'ResourceNotFoundException');
    if (event.length > PAYLOAD_BYTES) return refuse(response, 413, 'RequestTooLargeException');

    if (request.headers['x-amz-invocation-type'] === 'Event') {
      response.writeHead(202).end();
      await Promise.allSettled([invokeWhole(functions(), name, event.toString())]);
      return;
    }
    try {
      response.end(await invokeWhole(functions(), name, event.toString()));
    } catch (error) {
      if (!(error instanceof FunctionError)) throw error;
      response.setHeader('x-amz-function-error', 'Unhandled');
      response.end(JSON.stringify({ errorType: error.errorType, errorMessage: error.message }));
    }
  });
}

function refuse(response: ServerResponse, status: number, errorType: string): void {
  response.writeHead(status, { 'x-amzn-errortype': errorType }).end(JSON.stringify({ message: errorType }));
}
