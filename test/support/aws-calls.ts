import type { IncomingMessage } from 'node:http';

export const SERVICES = ['dynamodb', 's3', 'ses', 'lambda', 'sqs'] as const;
export type AwsService = (typeof SERVICES)[number];

export type AwsCall = ReturnType<typeof describeCall>;

export interface AwsAnswer {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer | string;
}

/**
 * `function` is a function's name, `gateway`, `test` for the store called in-process, or `unknown` for a download.
 * DynamoDB's `input` is as on the wire, with typed values such as `{S: 'text'}`.
 */
export function describeCall(service: AwsService, request: IncomingMessage, body: Buffer) {
  // Powertools adds its own mark to the name.
  const caller = /\bapp\/([a-z-]+?)(?:-PT|\s|$)/.exec(request.headers['user-agent'] ?? '')?.[1] ?? 'unknown';
  return { function: caller, service, bytes: body.length, ...readOperation(service, request, body) };
}

function readOperation(service: AwsService, request: IncomingMessage, body: Buffer) {
  const url = new URL(request.url ?? '/', 'http://proxy');
  switch (service) {
    case 'dynamodb':
    case 'sqs':
      return { operation: String(request.headers['x-amz-target']).replace(/.*\./, ''), input: JSON.parse(`${body}`) };
    case 'ses': {
      const input = Object.fromEntries(new URLSearchParams(`${body}`));
      return { operation: String(input.Action), input };
    }
    case 'lambda':
      return { operation: 'Invoke', input: { FunctionName: url.pathname.split('/')[3], Payload: `${body}` } };
    case 's3': {
      const [, Bucket, ...key] = url.pathname.split('/').map(decodeURIComponent);
      const operation = s3Operation(request.method, url.searchParams);
      const input = { Bucket, Key: key.join('/'), ...Object.fromEntries(url.searchParams) };
      return { operation, input: operation === 'DeleteObjects' ? { ...input, Delete: `${body}` } : input };
    }
  }
}

function s3Operation(method: string | undefined, query: URLSearchParams): string {
  const named = query.get('x-id');
  if (named) return named;
  if (query.has('versions')) return 'ListObjectVersions';
  if (query.has('list-type')) return 'ListObjectsV2';
  if (query.has('delete')) return 'DeleteObjects';
  if (query.has('uploads')) return 'CreateMultipartUpload';
  if (query.has('uploadId')) return 'CompleteMultipartUpload';
  return { GET: 'GetObject', HEAD: 'HeadObject', PUT: 'PutObject' }[String(method)] ?? `${method} request`;
}

/** A DynamoDB answer. `output` is as on the wire. */
export function dynamoAnswer(output: object, status = 200): AwsAnswer {
  return { status, headers: { 'content-type': 'application/x-amz-json-1.0' }, body: JSON.stringify(output) };
}

export const outputOf = (answer: AwsAnswer) => JSON.parse(answer.body.toString());

/** An error in the service's own format. `fields` go beside a DynamoDB error's name, as `CancellationReasons` do. */
export function awsError(call: AwsCall, name: string, status = 400, fields: object = {}): AwsAnswer {
  const xml = `<Error><Code>${name}</Code><Message>${name}</Message></Error>`;
  switch (call.service) {
    case 'dynamodb':
    case 'sqs':
      return dynamoAnswer({ __type: `com.amazonaws.dynamodb.v20120810#${name}`, message: name, ...fields }, status);
    case 'lambda':
      return { status, headers: { 'x-amzn-errortype': name }, body: JSON.stringify({ message: name }) };
    case 's3':
      return { status, headers: { 'content-type': 'application/xml' }, body: xml };
    case 'ses':
      return { status, headers: { 'content-type': 'text/xml' }, body: `<ErrorResponse>${xml}</ErrorResponse>` };
  }
}

/** What AWS answers to a write whose item a transaction holds. DynamoDB Local never does. */
export function transactionConflict(call: AwsCall): AwsAnswer {
  if (call.operation !== 'TransactWriteItems') return awsError(call, 'TransactionConflictException');
  const CancellationReasons = call.input.TransactItems.map((_: unknown, index: number) => ({
    Code: index === 0 ? 'TransactionConflict' : 'None',
  }));
  return awsError(call, 'TransactionCanceledException', 400, { CancellationReasons });
}
