import { join } from 'node:path';
import * as z from 'zod';
import type { Storage } from './environment.ts';
import type { Step } from './first-data/index.ts';
import { startGateway } from './gateway/server.ts';
import {
  type Addresses,
  defineFunctions,
  type Functions,
  type FunctionsOptions,
  type LocalFunctionName,
} from './lambda/functions.ts';
import { startInvokeEndpoint } from './lambda/invoke-endpoint.ts';
import { startSqs } from './queues/server.ts';
import { streamPoller } from './queues/stream-poller.ts';
import { repeat } from './repeat.ts';
import { startSes } from './ses.ts';
import { withTeardown } from './teardown.ts';

/** Shorter than AWS's minute, since a restart here loses what was queued. */
const SWEEP_PAUSE_MS = 10_000;

/** Lambda reads a stream four times a second. */
const STREAM_PAUSE_MS = 250;

const adminAccess = z.object({ key: z.string(), signInLink: z.string().optional() });
export type AdminAccess = z.infer<typeof adminAccess>;

export interface StageOptions extends Pick<FunctionsOptions, 'allowLoopback' | 'waits' | 'sandboxes'> {
  storage: Storage;
  /** Gets the folders `mail` and `code`. */
  folder: string;
  port: number;
  staticDirectory?: string | undefined;
  streaming: boolean;
  mail: boolean;
  /** Whether the scheduled function runs by itself. */
  sweeps: boolean;
  /** Whether the table's stream is read. If not, events wait for the sweep. */
  readsStream: boolean;
  /** Whole lines of a function's log, or of the gateway's. */
  onLog(source: LocalFunctionName | 'gateway', text: string): void;
  /** Gives the addresses that the functions use in place of the real ones. Tests put a proxy there. */
  intercept?(real: Addresses): Promise<Addresses>;
}

export interface Stage {
  url: string;
  functions: Functions;
  /** Runs the scheduled function once. */
  sweep(): Promise<unknown>;
  /** Whether the table had users when the stage started. */
  hadUsers: boolean;
  /** Makes the first admin, or a further key for them. */
  makeAdmin(options?: { signInLink: boolean }): Promise<AdminAccess>;
  stop(): Promise<void>;
}

/** All that the stack deploys around a table and a bucket. It creates the table if there is none. */
export function startStage(options: StageOptions): Promise<Stage> {
  return withTeardown(async (onStop) => {
    const { storage, folder, onLog } = options;
    const logFault = (message: unknown, fields: object = {}) =>
      onLog('gateway', `${JSON.stringify({ level: 'ERROR', message: String(message), ...fields })}\n`);
    const ses = await startSes(join(folder, 'mail'));
    onStop(ses.stop);
    const lambda = await startInvokeEndpoint(() => functions);
    onStop(lambda.stop);

    const sqs = await startSqs({
      invoke: (consumer, event) => functions.get(consumer).invoke(event),
      onDeadLetter: (queue, body) => logFault('A message kept failing, and was set aside.', { queue, body }),
    });
    onStop(sqs.stop);

    const real = { ...storage, ses: ses.url, lambda: lambda.url, sqs: sqs.url };
    const addresses = (await options.intercept?.(real)) ?? real;
    const functions: Functions = defineFunctions({
      ...options,
      folder: join(folder, 'code'),
      addresses,
      publicUrl: () => gateway.url,
    });
    onStop(functions.stop);
    // The queues end before the functions, or a message could start one again.
    onStop(sqs.stopPolling);

    const firstData = functions.get('first-data');
    const runStep = async (step: Step) => JSON.parse(await firstData.invoke(JSON.stringify(step)));
    const { hasUsers } = z.object({ hasUsers: z.boolean() }).parse(await runStep({ name: 'install' }));
    if (options.readsStream) {
      const poll = await streamPoller({
        endpoint: storage.dynamodb,
        streamArn: z.string().parse(await runStep({ name: 'start-stream' })),
        invoke: (event) => functions.get('dispatch').invoke(event),
      });
      onStop(repeat(STREAM_PAUSE_MS, poll, logFault));
    }
    if (hasUsers) await firstData.rest();

    const gateway = await startGateway({
      port: options.port,
      functions,
      bucketUrl: `${addresses.s3}/${addresses.bucketName}`,
      staticDirectory: options.staticDirectory,
      onFault: (requestId, error) => logFault(error, { request_id: requestId }),
    });
    onStop(gateway.stop);

    const sweep = () => functions.get('sweep').invoke('{}');
    if (options.sweeps) onStop(repeat(SWEEP_PAUSE_MS, sweep, logFault));

    return {
      url: gateway.url,
      functions,
      sweep,
      hadUsers: hasUsers,
      async makeAdmin(wanted) {
        const signInAt = wanted?.signInLink ? gateway.url : undefined;
        const access = adminAccess.parse(await runStep({ name: 'make-admin', signInAt }));
        await firstData.rest();
        return access;
      },
    };
  });
}
