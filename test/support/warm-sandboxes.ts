import type { SandboxSupply } from '../../lib/local/lambda/local-function.ts';
import { Sandbox, type SandboxOptions } from '../../lib/local/lambda/sandbox.ts';
import { SETTINGS } from '../../shared/runtime/settings.ts';

/** What a function reads only once: its name, its services' addresses, and whether it streams. */
function identityOf({ environment }: SandboxOptions): string {
  const isFixed = ([name]) => name.startsWith('AWS_') || name === SETTINGS.streaming;
  return JSON.stringify(Object.entries(environment).filter(isFixed));
}

/**
 * Hands one instance's threads on to the next. Loading and compiling a function costs more than most test files ask of
 * it, and since functions cache no data, nothing of the earlier instance comes along.
 */
export class WarmSandboxes implements SandboxSupply {
  readonly #waiting = new Map<string, Sandbox>();
  readonly #inUse = new Map<Sandbox, SandboxOptions>();

  take(options: SandboxOptions): Sandbox {
    const warm = this.#waiting.get(identityOf(options));
    this.#waiting.delete(identityOf(options));
    const sandbox = warm?.idle ? warm : new Sandbox(options);
    sandbox.configure(options);
    sandbox.unref();
    this.#inUse.set(sandbox, options);
    return sandbox;
  }

  async giveBack(sandbox: Sandbox): Promise<void> {
    const identity = identityOf(this.#inUse.get(sandbox));
    this.#inUse.delete(sandbox);
    if (sandbox.idle) this.#waiting.set(identity, sandbox);
    else await sandbox.kill();
  }
}
