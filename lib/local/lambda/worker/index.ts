import { parentPort, workerData } from 'node:worker_threads';
import type { FromWorker, Invocation, Report, ToWorker } from './messages.ts';
import { ResponseStream } from './response-stream.ts';

// The Lambda runtime's part: a worker thread that loads one function's bundle and runs its invocations.

const streamingHandlers = new WeakSet<object>();
const streams = new Map<number, ResponseStream>();
let logs = '';

function send(report?: Report): void {
  if (!report && !logs) return;
  parentPort?.postMessage({ logs, report } satisfies FromWorker);
  logs = '';
}

function captureLog(text: string | Uint8Array): boolean {
  if (!logs) setImmediate(send);
  logs += text.toString();
  return true;
}

function contextOf({ requestId, deadline }: Invocation) {
  const functionName = process.env.AWS_LAMBDA_FUNCTION_NAME;
  return {
    awsRequestId: requestId,
    functionName,
    functionVersion: '$LATEST',
    invokedFunctionArn: `arn:aws:lambda:${process.env.AWS_REGION}:000000000000:function:${functionName}`,
    memoryLimitInMB: process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE,
    getRemainingTimeInMillis: () => deadline - Date.now(),
  };
}

async function runBuffered(invocation: Invocation): Promise<void> {
  const result = await handler(JSON.parse(invocation.event), contextOf(invocation));
  send({ kind: 'result', id: invocation.id, json: JSON.stringify(result ?? null) });
}

async function runStreamed(invocation: Invocation): Promise<void> {
  const { id } = invocation;
  const stream = new ResponseStream((part) => send({ kind: 'part', id, ...part }));
  streams.set(id, stream);
  stream.once('close', () => streams.delete(id));
  // Under AWS's runtime client, an error in the response stream ends the process.
  stream.on('error', (error) => {
    throw error;
  });
  try {
    await handler(JSON.parse(invocation.event), stream, contextOf(invocation));
    if (!stream.writableEnded) throw new Error('The handler returned without ending its response stream.');
  } catch (error) {
    stream.destroy();
    throw error;
  }
}

async function run(invocation: Invocation): Promise<void> {
  if (streamingHandlers.has(handler) !== invocation.streamed) {
    throw new Error(
      `The function is invoked ${invocation.streamed ? 'with' : 'without'} streaming, unlike its handler.`,
    );
  }
  await (invocation.streamed ? runStreamed(invocation) : runBuffered(invocation));
}

function fail(id: number, thrown: unknown): void {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  send({ kind: 'error', id, errorType: error.name, message: error.message });
}

process.stdout.write = captureLog;
process.stderr.write = captureLog;
process.once('exit', () => send());

Object.assign(globalThis, {
  awslambda: {
    HttpResponseStream: { from: ResponseStream.from },
    streamifyResponse(streamingHandler: object) {
      streamingHandlers.add(streamingHandler);
      return streamingHandler;
    },
  },
});

const { handler } = await import(workerData.entryUrl);
if (typeof handler !== 'function') throw new Error('The bundle exports no handler.');
if (handler.length > 2 && !streamingHandlers.has(handler)) {
  throw new Error('Lambda on Node 24 refuses a handler that takes a callback.');
}

parentPort?.on('message', (message: ToWorker) => {
  if (message.kind === 'resume') streams.get(message.id)?.resume();
  else if (message.kind === 'configure') Object.assign(process.env, message.environment);
  else run(message).catch((error) => fail(message.id, error));
});
