import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { copyBundle } from '../bundle.ts';
import { bundlePortal } from '../portal-bundle.ts';
import type { Storage } from './environment.ts';
import type { Functions } from './lambda/functions.ts';
import { openLogFile } from './log-file.ts';
import { type AdminAccess, type Stage, startStage } from './stage.ts';
import { startStorage } from './storage.ts';
import { withTeardown } from './teardown.ts';

export interface InstanceOptions {
  port: number;
  data: string;
  memory: boolean;
  /** Whether an address that a user gives may be `http://127.0.0.1:N`. */
  allowLoopback: boolean;
  /** Whether a new admin also gets a link that signs them in to the portal. */
  signInLink: boolean;
}

export interface Instance {
  url: string;
  folder: string;
  storage: Storage;
  /** Whether this start found the table without users. */
  isNew: boolean;
  /** Missing once a start has shown the key. */
  admin: AdminAccess | undefined;
  /** Until this is called, every start makes a key, so that a start that dies before showing one loses nothing. */
  confirmKeyShown(): Promise<void>;
  /** Resolves, to what it last wrote, if DynamoDB Local ends. */
  databaseEnded: Promise<string>;
  stop(): Promise<void>;
}

/** The whole product on this machine, with its data in one folder. */
export function startInstance(options: InstanceOptions): Promise<Instance> {
  const folder = resolve(options.data);

  return withTeardown(async (onStop) => {
    const { storage, databaseEnded, stop: stopStorage } = await startStorage(folder, options);
    onStop(stopStorage);
    const log = openLogFile(join(folder, 'logs'));
    onStop(log.close);

    const staticDirectory = join(folder, 'code', 'portal');
    installPortal(staticDirectory);
    const stage = await startStage({
      port: options.port,
      staticDirectory,
      storage,
      folder,
      streaming: true,
      mail: true,
      allowLoopback: options.allowLoopback,
      sweeps: true,
      readsStream: true,
      onLog(_source, text) {
        log.write(text);
        if (text.includes('"level":"ERROR"')) process.stderr.write(text);
      },
    });
    onStop(stage.stop);

    const owedMarker = join(folder, options.memory ? 'unkept-key-not-shown' : 'key-not-shown');
    const [admin] = await Promise.all([makeAdminIfOwed(stage, owedMarker, options), warmUp(stage.functions)]);
    const stopping = new AbortController();
    onStop(() => stopping.abort());
    void buildAll(stage.functions, stopping.signal);

    const confirmKeyShown = () => rm(owedMarker, { force: true });
    return { url: stage.url, folder, storage, isNew: !stage.hadUsers, admin, confirmKeyShown, databaseEnded };
  });
}

async function makeAdminIfOwed(stage: Stage, marker: string, options: InstanceOptions) {
  if (stage.hadUsers && !existsSync(marker)) return undefined;
  await writeFile(marker, '');
  return stage.makeAdmin(options);
}

/** The two that most requests need are started before the instance is ready. */
async function warmUp(functions: Functions): Promise<void> {
  const names = ['authorizer', 'findings'] as const;
  await Promise.allSettled(names.map((name) => functions.get(name).warm()));
}

/** Done right after the start, so that all functions are of one version whatever happens to the source later. */
async function buildAll(functions: Functions, stopping: AbortSignal): Promise<void> {
  for (const name of functions.names) {
    await nextTurn();
    if (stopping.aborted) return;
    try {
      await functions.get(name).prepare();
    } catch (error) {
      if (!stopping.aborted) console.error(`The ${name} function cannot be built, and will answer 503. ${error}`);
    }
  }
}

/** The API is of use without the portal, so a portal that cannot be built does not stop it. */
function installPortal(directory: string): void {
  try {
    copyBundle({ directory: bundlePortal() }, directory);
  } catch (error) {
    console.error(`The portal cannot be built. ${error}`);
  }
}
