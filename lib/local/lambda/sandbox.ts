import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { FromWorker, Report, StreamPart, ToWorker } from './worker/messages.ts';

const TIMED_OUT = 'Sandbox.Timedout';

/** How an invocation failed, in Lambda's terms. */
export class FunctionError extends Error {
  readonly errorType: string;

  constructor(errorType: string, message: string) {
    super(message);
    this.errorType = errorType;
  }
}

/** Takes a part of a streamed answer. The function goes on when a promise that this returns has resolved. */
export type PartSink = (part: StreamPart) => Promise<void> | undefined;

export interface SandboxOptions {
  /** The folders of the bundled runtime and of the function. */
  runtime: string;
  code: string;
  environment: Record<string, string>;
  timeoutSeconds: number;
  onLog(text: string): void;
}

interface Running {
  sink: PartSink | undefined;
  timer: NodeJS.Timeout;
  resolve(json: string): void;
  reject(error: unknown): void;
}

/** One function in one worker thread. Unlike Lambda's sandbox, it runs many invocations at once. */
export class Sandbox {
  readonly #worker: Worker;
  readonly #timeoutSeconds: number;
  readonly #running = new Map<number, Running>();
  #onLog: SandboxOptions['onLog'];
  #lastId = 0;
  /** Set after a crash or a timeout, when the thread's state can no longer be trusted. */
  retired = false;

  constructor(options: SandboxOptions) {
    this.#timeoutSeconds = options.timeoutSeconds;
    this.#onLog = options.onLog;
    this.#worker = new Worker(join(options.runtime, 'index.mjs'), {
      workerData: { entryUrl: pathToFileURL(join(options.code, 'index.mjs')).href },
      env: options.environment,
      execArgv: [],
      // With a worker's small default, a long list or an import spends much of its time collecting garbage.
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
    });
    this.#worker.on('message', ({ logs, report }: FromWorker) => {
      if (logs) this.#onLog(logs);
      if (report) this.#receive(report);
    });
    this.#worker.on('error', (error) => {
      this.#onLog(`${JSON.stringify({ level: 'ERROR', message: 'The function crashed.', stack: error.stack })}\n`);
      this.#failAll(error.message);
    });
    this.#worker.on('exit', () => this.#failAll('The function exited.'));
  }

  /** Resolves to the result as JSON or, with a sink, to nothing once the stream has ended. */
  invoke(event: string, sink?: PartSink): Promise<string> {
    const id = ++this.#lastId;
    const timeoutMs = this.#timeoutSeconds * 1000;
    return new Promise((resolve, reject) => {
      this.#running.set(id, { sink, resolve, reject, timer: setTimeout(() => this.#timeOut(id), timeoutMs) });
      const deadline = Date.now() + timeoutMs;
      this.#post({ kind: 'invoke', id, requestId: randomUUID(), event, deadline, streamed: sink !== undefined });
    });
  }

  get idle(): boolean {
    return !this.retired && this.#running.size === 0;
  }

  /** Carries on with other settings. What the function read when it loaded stays as it was. */
  configure({ environment, onLog }: Pick<SandboxOptions, 'environment' | 'onLog'>): void {
    this.#onLog = onLog;
    this.#post({ kind: 'configure', environment });
  }

  /** Lets the process end while this thread still waits for work. */
  unref(): void {
    this.#worker.unref();
  }

  async kill(): Promise<void> {
    this.retired = true;
    await this.#worker.terminate();
  }

  #receive(report: Report): void {
    const { id } = report;
    if (report.kind === 'result') this.#end(id)?.resolve(report.json);
    else if (report.kind === 'error') this.#end(id)?.reject(new FunctionError(report.errorType, report.message));
    else this.#passOn(id, report).catch((error) => this.#end(id)?.reject(error));
  }

  async #passOn(id: number, part: StreamPart): Promise<void> {
    try {
      const taken = this.#running.get(id)?.sink?.(part);
      if (part.next === 'end') this.#end(id)?.resolve('');
      await taken;
    } finally {
      if (part.next === 'waiting') this.#post({ kind: 'resume', id });
    }
  }

  #timeOut(id: number): void {
    this.retired = true;
    this.#end(id)?.reject(new FunctionError(TIMED_OUT, `Task timed out after ${this.#timeoutSeconds} seconds`));
  }

  #failAll(message: string): void {
    this.retired = true;
    for (const id of this.#running.keys()) this.#end(id)?.reject(new FunctionError('Runtime.ExitError', message));
  }

  #end(id: number): Running | undefined {
    const running = this.#running.get(id);
    clearTimeout(running?.timer);
    this.#running.delete(id);
    if (this.retired && this.#running.size === 0) void this.#worker.terminate();
    return running;
  }

  #post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }
}
