import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { FunctionName } from '../../lib/functions.ts';
import { storageEnvironment } from '../../lib/local/environment.ts';
import { startS3 } from '../../lib/local/s3/server.ts';
import { startStage } from '../../lib/local/stage.ts';
import { withTeardown } from '../../lib/local/teardown.ts';
import type { Waits } from '../../shared/runtime/waits.ts';
import { AwsProxy } from './aws-proxy.ts';
import { sharedDatabase } from './broker.ts';
import { mailboxIn } from './mailbox.ts';
import { scratchFolder } from './scratch-folder.ts';
import { assertAllowed, deployedFunctions } from './stack/access.ts';
import { bucketOf, tableOf } from './stored-data.ts';
import { WarmSandboxes } from './warm-sandboxes.ts';

// This module lasts from one test file to the next: see environment.js.

export interface TestInstanceOptions {
  streaming?: boolean;
  mail?: boolean;
  /** On by default, for the test's own listeners. */
  allowLoopback?: boolean;
  /** Off by default, so that no function works behind a test's back. */
  readsStream?: boolean;
  /** `false` leaves the instance without users, as a new deployment is. */
  admin?: boolean;
  staticDirectory?: string;
  /** In place of those in `shared/runtime/waits.ts`. */
  waits?: Waits;
}

/** A warm function keeps the addresses of its proxy, so the two are handed on together. */
const spare: { aws: AwsProxy; sandboxes: WarmSandboxes }[] = [];

/** The real bundles behind the local gateway, with a table, a bucket and a mail folder of their own. */
export function startInstance({ streaming = true, mail = true, ...options }: TestInstanceOptions = {}) {
  return withTeardown(async (onStop) => {
    const folder = scratchFolder();
    const s3 = await startS3(join(folder, 'files'), 'assay');
    onStop(s3.stop);
    const storage = { dynamodb: await sharedDatabase(), s3: s3.url, tableName: randomUUID(), bucketName: 'assay' };

    const { aws, sandboxes } = spare.pop() ?? { aws: new AwsProxy(), sandboxes: new WarmSandboxes() };
    onStop(() => spare.push({ aws, sandboxes }));
    onStop(() => assertAllowed(aws.calls.splice(0)));
    onStop(() => aws.disconnect());
    let proxied = storage;
    const logs: { source: string; line: string }[] = [];
    const stage = await startStage({
      storage,
      folder,
      streaming,
      mail,
      allowLoopback: options.allowLoopback ?? true,
      sweeps: false,
      readsStream: options.readsStream ?? false,
      sandboxes,
      waits: options.waits,
      port: 0,
      staticDirectory: options.staticDirectory,
      onLog(source, text) {
        for (const line of text.trimEnd().split('\n')) logs.push({ source, line });
        if (process.env.ASSAY_TEST_LOGS) process.stderr.write(text);
      },
      async intercept(real) {
        const addresses = await aws.connect(real);
        proxied = addresses;
        return addresses;
      },
    });
    onStop(stage.stop);

    const withAdmin = options.admin ?? true;
    const [adminKey] = await Promise.all([
      withAdmin ? stage.makeAdmin().then(({ key }) => key) : undefined,
      stage.functions.get('authorizer').warm(),
      deployedFunctions(),
    ]);
    aws.calls.length = 0;

    return {
      url: stage.url,
      folder,
      storage,
      /** In which the store reaches this instance's data, through the proxy. */
      environment: { ...storageEnvironment(proxied), AWS_SDK_UA_APP_ID: 'test' },
      adminKey,
      ...mailboxIn(join(folder, 'mail')),
      /** Every line that a function or the gateway has logged. Set ASSAY_TEST_LOGS to see them as they come. */
      logs,
      aws,
      table: tableOf(storage),
      bucket: bucketOf(storage),
      /** Here the scheduled function runs only when it is asked to. */
      sweep: stage.sweep,
      invoke: (name: FunctionName, event: object) => stage.functions.get(name).invoke(JSON.stringify(event)),
      /** Ends a function's running invocations where they stand. The next request starts it again. */
      kill: (name: FunctionName) => stage.functions.get(name).kill(),
    };
  });
}
