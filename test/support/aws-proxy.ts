import { once } from 'node:events';
import { Agent, createServer, request as httpRequest, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Addresses } from '../../lib/local/lambda/functions.ts';
import { LOOPBACK, readBody } from '../../lib/local/loopback.ts';
import { type AwsAnswer, type AwsCall, type AwsService, describeCall, SERVICES } from './aws-calls.ts';

export type CallFilter = Partial<Pick<AwsCall, 'function' | 'service' | 'operation'>> | ((call: AwsCall) => boolean);

/** Sends the call to the real service; a DynamoDB call with another `input`, if one is given. */
type Forward = (input?: object) => Promise<AwsAnswer>;

/** Gives the answer that the function gets, or `drop` to break the connection instead. */
export type Interceptor = (call: AwsCall, forward: Forward) => AwsAnswer | 'drop' | Promise<AwsAnswer | 'drop'>;

interface Rule {
  filter: CallFilter;
  interceptor: Interceptor;
  times: number;
  /** How many calls it has taken. */
  hits: number;
  remove(): void;
}

/** Sits between the functions and their services: it records every call, and lets a test inject faults. */
export class AwsProxy {
  /** Every call so far, the SDK's retries included. */
  readonly calls: AwsCall[] = [];
  readonly #rules = new Set<Rule>();
  readonly #releases: (() => void)[] = [];
  readonly #addresses: Partial<Addresses> = {};
  #real: Addresses;
  readonly #agent = new Agent({ keepAlive: true });

  /** The result of `action`, and the calls made while it ran. */
  async record<Result>(action: () => Promise<Result>): Promise<{ result: Result; calls: AwsCall[] }> {
    const before = this.calls.length;
    const result = await action();
    return { result, calls: this.calls.slice(before) };
  }

  /** Of the rules that match a call, the oldest takes it. */
  intercept(filter: CallFilter, interceptor: Interceptor, { times = Number.POSITIVE_INFINITY } = {}) {
    const rule: Rule = { filter, interceptor, times, hits: 0, remove: () => this.#rules.delete(rule) };
    this.#rules.add(rule);
    return rule;
  }

  /** Stops the next matching call, before it reaches the service or after, until `release` or `drop`. */
  hold(filter: CallFilter, when: 'before' | 'after' = 'before') {
    const arrival = deferred<AwsCall>();
    const verdict = deferred<'release' | 'drop'>();
    const holdCall: Interceptor = async (call, forward) => {
      const answer = when === 'after' ? await forward() : undefined;
      arrival.resolve(call);
      return (await verdict.promise) === 'drop' ? 'drop' : (answer ?? forward());
    };
    this.intercept(filter, holdCall, { times: 1 });
    const release = () => verdict.resolve('release');
    this.#releases.push(release);
    return { reached: arrival.promise, release, drop: () => verdict.resolve('drop') };
  }

  /** Removes every rule, and releases what is held. */
  reset(): void {
    this.#rules.clear();
    for (const release of this.#releases.splice(0)) release();
  }

  /** Gives the addresses that lead to these services. They are the same each time. */
  async connect(real: Addresses): Promise<Addresses> {
    this.#real = real;
    for (const service of SERVICES) this.#addresses[service] ??= await this.#listen(service);
    return { ...real, ...this.#addresses };
  }

  disconnect(): void {
    this.reset();
    this.#agent.destroy();
  }

  /** It listens for as long as the process lives, but does not keep it alive. */
  async #listen(service: AwsService): Promise<string> {
    const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
      this.#serve(service, this.#real[service], request, response).catch((error) => {
        if (!request.errored) console.error(error);
        response.destroy();
      });
    });
    server.on('connection', (socket) => socket.unref());
    await once(server.listen(0, LOOPBACK).unref(), 'listening');
    return `http://${LOOPBACK}:${server.address().port}`;
  }

  async #serve(service: AwsService, target: string, request: IncomingMessage, response: ServerResponse) {
    const body = await readBody(request);
    const call = describeCall(service, request, body);
    this.calls.push(call);

    const forward: Forward = (input) => this.#forward(target, request, input ? JSON.stringify(input) : body);
    const rule = [...this.#rules].find(({ filter, hits, times }) => hits < times && matches(filter, call));
    if (rule) rule.hits += 1;
    const answer = await (rule ? rule.interceptor(call, forward) : forward().catch(() => 'drop' as const));
    if (answer === 'drop') {
      response.destroy();
      return;
    }

    const { 'transfer-encoding': _chunked, connection: _connection, ...headers } = answer.headers;
    if (request.method !== 'HEAD') headers['content-length'] = String(Buffer.byteLength(answer.body));
    response.writeHead(answer.status, headers).end(answer.body);
  }

  async #forward(target: string, request: IncomingMessage, body: Buffer | string): Promise<AwsAnswer> {
    const { expect: _expect, 'transfer-encoding': _chunked, ...headers } = request.headers;
    headers['content-length'] = String(Buffer.byteLength(body));
    const options = { method: request.method, path: request.url, headers, agent: this.#agent };
    const answer = await new Promise<IncomingMessage>((resolve, reject) => {
      httpRequest(target, options, resolve).on('error', reject).end(body);
    });
    return { status: answer.statusCode ?? 502, headers: answer.headers, body: await readBody(answer) };
  }
}

function matches(filter: CallFilter, call: AwsCall): boolean {
  if (typeof filter === 'function') return filter(call);
  const fields = ['function', 'service', 'operation'] as const;
  return fields.every((field) => filter[field] === undefined || filter[field] === call[field]);
}

function deferred<Value>() {
  let resolve: (value: Value) => void = () => {};
  const promise = new Promise<Value>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
