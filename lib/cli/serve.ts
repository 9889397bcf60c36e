import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { BASE_PATH } from '../../shared/contract/route.ts';
import type { Instance } from '../local/instance.ts';
import { stopRequested } from './stop-request.ts';

interface ServeOptions {
  port: number;
  data: string;
  memory: boolean;
  json: boolean;
  demo: boolean;
  allowLoopback: boolean;
}

export const serveCommand = new Command('serve')
  .description('run the whole API on this machine, on 127.0.0.1')
  .option('--port <number>', 'the port to listen on; 0 takes a free one', parsePort, 3000)
  .option('--data <folder>', 'where the table, files, mail and logs are kept', '.assay')
  .option('--memory', 'do not keep the table and files after this run', false)
  .option('--json', 'print one line of JSON when ready', false)
  .option('--demo', 'fill a new instance with a sample engagement', false)
  .option('--allow-loopback', 'let webhooks and sign-on call http://127.0.0.1:N', false)
  .action(serve);

async function serve(options: ServeOptions): Promise<void> {
  const { startInstance } = await import('../local/instance.ts');
  const { startDemo } = await import('../demo/start-demo.ts');
  const instance = await startInstance({ ...options, signInLink: !options.json });
  const stop = stopRequested();

  try {
    const clientLink = options.demo ? await startDemo(instance) : undefined;
    const ready = { base_url: instance.url, admin_key: instance.admin?.key ?? null };
    await print(options.json ? JSON.stringify(ready) : welcome(instance, options, clientLink));
    await instance.confirmKeyShown();
    const complaints = await Promise.race([stop, instance.databaseEnded]);
    if (complaints !== undefined) throw new Error(`DynamoDB Local has stopped.\n${complaints}`);
  } finally {
    await instance.stop();
  }
}

function welcome({ url, folder, admin }: Instance, { memory }: ServeOptions, clientLink: string | undefined): string {
  return [
    `Assay is running at ${url}`,
    '',
    `  Admin key  ${admin ? `${admin.key}  (shown only once)` : 'shown at the first start'}`,
    ...(admin?.signInLink ? [`  Sign in    ${admin.signInLink}`] : []),
    ...(clientLink ? [`  As client  ${clientLink}`] : []),
    `  Data       ${memory ? 'in memory, and gone after this run' : folder}`,
    `  Mail       ${join(folder, 'mail')}`,
    `  Logs       ${join(folder, 'logs')}`,
    '',
    'Try it, and stop it with Ctrl-C:',
    '',
    `  curl -H "Authorization: Bearer ${admin?.key ?? '$ASSAY_API_KEY'}" ${url}${BASE_PATH}/me`,
    '',
  ].join('\n');
}

/** Resolves once the text has left this process. */
function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(`${text}\n`, (error) => (error ? reject(error) : resolve()));
  });
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}
