import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';

// One invocation of the bundle in the current folder, in a process of its own and in Lambda's wire format.

const [eventFile, answerFile] = process.argv.slice(2);
const streamingHandlers = new Set();

globalThis.awslambda = {
  streamifyResponse(handler) {
    streamingHandlers.add(handler);
    return handler;
  },
  HttpResponseStream: {
    from(stream, prelude) {
      stream.write(JSON.stringify(prelude));
      stream.write(new Uint8Array(8));
      return stream;
    },
  },
};

const { handler } = await import(pathToFileURL(join(process.cwd(), 'index.mjs')));
const event = JSON.parse(readFileSync(eventFile, 'utf8'));
const context = { awsRequestId: 'invocation', functionName: 'function', getRemainingTimeInMillis: () => 60_000 };

if (streamingHandlers.has(handler)) {
  const stream = Object.assign(new PassThrough(), { setContentType() {} });
  const [answer] = await Promise.all([buffer(stream), handler(event, stream, context)]);
  writeFileSync(answerFile, answer);
} else {
  if (handler.length > 2) throw new Error('Lambda on Node 24 refuses a handler that takes a callback.');
  writeFileSync(answerFile, JSON.stringify((await handler(event, context)) ?? null));
}
process.exit();
