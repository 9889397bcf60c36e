import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction as LambdaTarget } from 'aws-cdk-lib/aws-events-targets';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import {
  Architecture,
  type Code,
  type ILayerVersion,
  Function as LambdaFunction,
  Runtime,
} from 'aws-cdk-lib/aws-lambda';
import { LogGroup } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { JOB_GROUPS } from '../../shared/contract/index.ts';
import { recordOf } from '../../shared/domain/collections.ts';
import { MAIL_OFF, type QueueName, SETTINGS, type Setting } from '../../shared/runtime/settings.ts';
import { FUNCTION_NAMES, FUNCTIONS, type FunctionName, type FunctionSpec, settingsOf } from '../functions.ts';
import { needsNativePackages } from '../native-packages.ts';
import { consumerOf, isQueue, QUEUE_NAMES } from '../queues.ts';
import { acceptRisk } from './accept-risk.ts';
import { GRANTS } from './grants.ts';
import { answerSeconds, type Settings, stackName } from './settings.ts';
import { mailStatement, storageStatements } from './statements.ts';
import type { Storage } from './storage.ts';
import { readStream } from './stream-reader.ts';
import { WorkQueue } from './work-queue.ts';

interface LambdasProps {
  settings: Settings;
  storage: Storage;
  publicUrl: string;
  codeOf(name: FunctionName): Code;
  /** Holds the packages with machine code. */
  nativeLayer?: ILayerVersion;
}

/** The functions, each with a role and a log group of its own. */
export class Lambdas extends Construct {
  private readonly props: LambdasProps;
  private readonly made = new Map<FunctionName, LambdaFunction>();
  private readonly queues = new Map<QueueName, WorkQueue>();

  constructor(scope: Construct, id: string, props: LambdasProps) {
    super(scope, id);
    this.props = props;
    for (const name of FUNCTION_NAMES) this.get(name);
  }

  /** A function is made when something first refers to it. */
  get(name: FunctionName): LambdaFunction {
    const lambda = this.made.get(name) ?? this.make(name);
    this.made.set(name, lambda);
    return lambda;
  }

  queue(name: QueueName): WorkQueue {
    const queue = this.queues.get(name) ?? new WorkQueue(this, name);
    this.queues.set(name, queue);
    return queue;
  }

  all(): [FunctionName, LambdaFunction][] {
    return [...this.made];
  }

  streams(name: FunctionName): boolean {
    const spec: FunctionSpec = FUNCTIONS[name];
    return this.props.settings.streaming && spec.streams === true;
  }

  private make(name: FunctionName): LambdaFunction {
    const { settings, storage, codeOf, nativeLayer } = this.props;
    const spec: FunctionSpec = FUNCTIONS[name];
    const scope = new Construct(this, name);
    const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    const logGroup = new LogGroup(scope, 'Logs', {
      retention: settings.logRetentionDays,
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });
    logGroup.grantWrite(role);
    acceptRisk(
      role,
      'IAM5',
      'Actions are named. Wildcards cover one folder of the bucket, mail from one sender, or listing streams.',
    );
    acceptRisk(scope, 'L1', 'The runtime is the one that the bundles are tested on, and changes with a release.');

    const given = settingsOf(spec);
    const lambda = new LambdaFunction(scope, 'Function', {
      description: `${stackName(settings.stage)} ${name}`,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: codeOf(name),
      layers: nativeLayer && needsNativePackages(name) ? [nativeLayer] : undefined,
      handler: 'index.handler',
      memorySize: spec.memoryMb,
      timeout: Duration.seconds(spec.timeoutSeconds),
      environment: Object.fromEntries(given.map((setting) => [SETTINGS[setting], this.valueFor(setting, name)])),
      initialPolicy: [
        ...storageStatements(storage, GRANTS[name]),
        ...given.flatMap((setting) => this.rightsFor(setting)),
      ],
      role,
      logGroup,
    });

    for (const queue of QUEUE_NAMES.filter((each) => consumerOf(each) === name)) this.queue(queue).feed(lambda);
    if (spec.readsStream && storage.streamArn) readStream(lambda, storage.streamArn);
    if (spec.scheduled) {
      // A run that failed is not repeated: the next is a minute away.
      lambda.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(1) });
      new Rule(scope, 'Schedule', {
        schedule: Schedule.rate(Duration.minutes(1)),
        targets: [new LambdaTarget(lambda)],
      });
    }
    return lambda;
  }

  private valueFor(setting: Setting, name: FunctionName): string {
    if (isQueue(setting)) return this.queue(setting).url;
    const { settings, storage, publicUrl } = this.props;
    const values: Record<Exclude<Setting, QueueName>, () => string> = {
      tableName: () => storage.table.tableName,
      bucketName: () => storage.bucket.bucketName,
      streaming: () => String(this.streams(name)),
      publicUrl: () => publicUrl,
      mailSender: () => settings.mailSender ?? MAIL_OFF,
      stage: () => settings.stage,
      allowLoopback: () => 'false',
      importFunction: () => this.get('import').functionName,
      renderFunction: () => this.get('render').functionName,
      jobFunctions: () => JSON.stringify(recordOf(JOB_GROUPS, (group) => this.get(group).functionName)),
      answerSeconds: () => String(answerSeconds(settings)),
    };
    return values[setting]();
  }

  /** A function may use what its settings name. */
  private rightsFor(setting: Setting): PolicyStatement[] {
    const { mailSender = MAIL_OFF } = this.props.settings;
    const invoke = (name: FunctionName) =>
      new PolicyStatement({ actions: ['lambda:InvokeFunction'], resources: [this.get(name).functionArn] });

    if (isQueue(setting)) return [this.queue(setting).sendStatement()];
    if (setting === 'importFunction') return [invoke('import')];
    if (setting === 'jobFunctions') return JOB_GROUPS.map(invoke);
    if (setting === 'renderFunction') return [invoke('render')];
    if (setting === 'mailSender' && mailSender !== MAIL_OFF) return [mailStatement(this, mailSender)];
    return [];
  }
}
