import { join } from 'node:path';
import { JOB_GROUPS } from '../../../shared/contract/index.ts';
import { recordOf } from '../../../shared/domain/collections.ts';
import { MAIL_OFF, type QueueName, SETTINGS, type Setting } from '../../../shared/runtime/settings.ts';
import { WAITS_SETTING, type Waits } from '../../../shared/runtime/waits.ts';
import { bundleEntry, copyBundle } from '../../bundle.ts';
import { FUNCTIONS, type FunctionName, type FunctionSpec, settingsOf } from '../../functions.ts';
import { hostNodePath, needsNativePackages } from '../../native-packages.ts';
import { isQueue } from '../../queues.ts';
import { ACCOUNT, STAGE, type Storage, storageEnvironment } from '../environment.ts';
import { LocalFunction, type SandboxSupply } from './local-function.ts';

/** The stack's functions, and the one that makes the table and the first admin. */
export type LocalFunctionName = FunctionName | 'first-data';

const SPECS: Record<LocalFunctionName, FunctionSpec> = {
  ...FUNCTIONS,
  'first-data': { memoryMb: 1024, timeoutSeconds: 60 },
};

/** As on a stage with the default settings. */
const ANSWER_SECONDS = 60;

export interface Addresses extends Storage {
  ses: string;
  lambda: string;
  sqs: string;
}

export interface FunctionsOptions {
  /** Where the running code is kept, safe from changes to the source and the cache. */
  folder: string;
  addresses: Addresses;
  /** Asked for when a function that sends mail starts. */
  publicUrl(): string;
  streaming: boolean;
  mail: boolean;
  allowLoopback: boolean;
  waits?: Waits;
  sandboxes?: SandboxSupply;
  onLog(name: LocalFunctionName, text: string): void;
}

export interface Functions {
  names: LocalFunctionName[];
  get(name: LocalFunctionName): LocalFunction;
  streams(name: LocalFunctionName): boolean;
  stop(): Promise<void>;
}

export function defineFunctions(options: FunctionsOptions): Functions {
  const functions = new Map<LocalFunctionName, LocalFunction>();
  const install = async (entry: string, name: string) =>
    copyBundle(await bundleEntry(entry), join(options.folder, name));
  let runtime: Promise<string> | undefined;

  async function build(name: LocalFunctionName) {
    runtime ??= install('lib/local/lambda/worker/index.ts', 'runtime');
    const entry = name === 'first-data' ? 'lib/local/first-data/index.ts' : `functions/${name}/index.ts`;
    const [runtimeFolder, code] = await Promise.all([runtime, install(entry, name)]);
    return {
      runtime: runtimeFolder,
      code,
      environment: environmentOf(name, options),
      timeoutSeconds: SPECS[name].timeoutSeconds,
      onLog: (text: string) => options.onLog(name, text),
    };
  }

  return {
    names: Object.keys(SPECS).filter(isFunctionName),
    get(name) {
      const found = functions.get(name) ?? new LocalFunction(() => build(name), options.sandboxes);
      functions.set(name, found);
      return found;
    },
    streams: (name) => streams(name, options),
    async stop() {
      await Promise.all([...functions.values()].map((local) => local.stop()));
    },
  };
}

export function isFunctionName(name: string): name is LocalFunctionName {
  return Object.hasOwn(SPECS, name);
}

export function functionNamed(name: string): LocalFunctionName {
  if (!isFunctionName(name)) throw new Error(`There is no function ${name}.`);
  return name;
}

function streams(name: LocalFunctionName, options: FunctionsOptions): boolean {
  return options.streaming && SPECS[name].streams === true;
}

/** Nothing is inherited, and only the declared settings are given, so what works here works in the stack. */
function environmentOf(name: LocalFunctionName, options: FunctionsOptions): Record<string, string> {
  const { addresses } = options;
  const values: Record<Exclude<Setting, QueueName>, () => string> = {
    tableName: () => addresses.tableName,
    bucketName: () => addresses.bucketName,
    streaming: () => String(streams(name, options)),
    publicUrl: options.publicUrl,
    mailSender: () => (options.mail ? 'assay@example.com' : MAIL_OFF),
    stage: () => STAGE,
    allowLoopback: () => String(options.allowLoopback),
    importFunction: () => 'import',
    renderFunction: () => 'render',
    jobFunctions: () => JSON.stringify(recordOf(JOB_GROUPS, (group) => group)),
    answerSeconds: () => String(ANSWER_SECONDS),
  };
  const valueFor = (setting: Setting) =>
    isQueue(setting) ? `${addresses.sqs}/${ACCOUNT}/${setting}` : values[setting]();
  return {
    ...storageEnvironment(addresses),
    [WAITS_SETTING]: JSON.stringify(options.waits ?? {}),
    ...Object.fromEntries(settingsOf(SPECS[name]).map((setting) => [SETTINGS[setting], valueFor(setting)])),
    ...(needsNativePackages(name) && { NODE_PATH: hostNodePath() }),
    AWS_ENDPOINT_URL_SES: addresses.ses,
    AWS_ENDPOINT_URL_LAMBDA: addresses.lambda,
    AWS_ENDPOINT_URL_SQS: addresses.sqs,
    AWS_SDK_UA_APP_ID: name,
    AWS_LAMBDA_FUNCTION_NAME: name,
    AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(SPECS[name].memoryMb),
  };
}
