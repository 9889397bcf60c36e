import { FunctionError, type PartSink, Sandbox, type SandboxOptions } from './sandbox.ts';

/** For an event, and for an answer that is not streamed. */
export const PAYLOAD_BYTES = 6_291_456;

const STREAM_BYTES = 200_000_000;

/** Where sandboxes come from, and where they go when no longer needed. Tests keep them warm for the next instance. */
export interface SandboxSupply {
  take(options: SandboxOptions): Sandbox;
  giveBack(sandbox: Sandbox): Promise<void>;
}

const FRESH: SandboxSupply = { take: (options) => new Sandbox(options), giveBack: (sandbox) => sandbox.kill() };

/** A Lambda function: it starts on first use, and again after a crash. */
export class LocalFunction {
  readonly #build: () => Promise<SandboxOptions>;
  readonly #supply: SandboxSupply;
  readonly #sandboxes: Sandbox[] = [];
  #built: Promise<SandboxOptions> | undefined;
  #stopped = false;

  constructor(build: () => Promise<SandboxOptions>, supply = FRESH) {
    this.#build = build;
    this.#supply = supply;
  }

  /** Takes and gives JSON. */
  async invoke(event: string): Promise<string> {
    const result = await (await this.warm()).invoke(event);
    if (Buffer.byteLength(result) > PAYLOAD_BYTES) {
      throw new FunctionError('Function.ResponseSizeTooLarge', `The answer is larger than ${PAYLOAD_BYTES} bytes.`);
    }
    return result;
  }

  async invokeStreamed(event: string, sink: PartSink): Promise<void> {
    let bytes = 0;
    await (await this.warm()).invoke(event, (part) => {
      bytes += part.bytes.length;
      if (bytes <= STREAM_BYTES) return sink(part);
      throw new FunctionError('Function.ResponseSizeTooLarge', `The stream is longer than ${STREAM_BYTES} bytes.`);
    });
  }

  /** Builds the function without starting it. */
  prepare(): Promise<SandboxOptions> {
    this.#built ??= this.#build();
    return this.#built;
  }

  async warm(): Promise<Sandbox> {
    const options = await this.prepare();
    if (this.#stopped) throw new FunctionError('Runtime.ExitError', 'The instance is stopping.');
    const newest = this.#sandboxes.at(-1);
    if (newest && !newest.retired) return newest;

    const sandbox = this.#supply.take(options);
    this.#sandboxes.push(sandbox);
    return sandbox;
  }

  /** Ends whatever is running, as a crash would. */
  async kill(): Promise<void> {
    await Promise.all(this.#sandboxes.splice(0).map((sandbox) => sandbox.kill()));
  }

  /** Frees its threads. The next invocation starts it again. */
  async rest(): Promise<void> {
    await Promise.all(this.#sandboxes.splice(0).map((sandbox) => this.#supply.giveBack(sandbox)));
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.allSettled([this.#built]);
    await this.rest();
  }
}
