import { CfnOutput, Lazy, Stack, type StackProps, Tags, Validations } from 'aws-cdk-lib';
import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import type { Distribution } from 'aws-cdk-lib/aws-cloudfront';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { Architecture, Code, LayerVersion } from 'aws-cdk-lib/aws-lambda';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { Construct } from 'constructs';
import { bundleFunctionSync } from '../bundle.ts';
import { nativeLayerSync } from '../native-packages.ts';
import { Gateway } from './api/gateway.ts';
import { Edge } from './edge/edge.ts';
import type * as Declared from './index.d.cts';
import { Lambdas } from './lambdas.ts';
import { Alarms } from './monitoring/alarms.ts';
import { addDashboard } from './monitoring/dashboard.ts';
import { DEFAULT_STAGE, parseSettings, stackName } from './settings.ts';
import { Storage } from './storage.ts';

export class Assay extends Construct implements Declared.Assay {
  readonly url: string;
  readonly table: ITable;
  readonly bucket: IBucket;
  readonly api: RestApi;
  readonly distribution: Distribution;
  readonly alarmTopic: ITopic;

  constructor(scope: Construct, id: string, props: Declared.AssayProps = {}) {
    super(scope, id);
    const settings = parseSettings(props);
    const storage = new Storage(this, 'Storage', settings);
    const publicUrl = Lazy.string({ produce: () => this.url });
    const lambdas = new Lambdas(this, 'Functions', {
      settings,
      storage,
      publicUrl,
      codeOf: (name) => Code.fromAsset(bundleFunctionSync(name).directory),
      nativeLayer: new LayerVersion(this, 'NativePackages', {
        description: 'Typst and sharp',
        code: Code.fromAsset(nativeLayerSync()),
        compatibleArchitectures: [Architecture.ARM_64],
      }),
    });
    // Never `Api`: a stage that has an API of that id would lose the body's methods when its old ones are deleted.
    const api = new Gateway(this, 'Gateway', { settings, lambdas, storage, publicUrl });
    const edge = new Edge(this, 'Edge', api, storage.bucket, settings);

    const watched = { stage: settings.stage, api, table: storage.table, lambdas };
    const alarms = new Alarms(this, 'Alarms', watched, settings.alarmEmail);
    addDashboard(this, watched, alarms.all);
    Tags.of(this).add('assay:stage', settings.stage);

    if (!settings.mailSender) {
      const warning = 'No mail will be sent. Set mailSender to an address, or to off if that is what you want.';
      Validations.of(this).addWarning('assay-no-mail-sender', warning);
    }

    if (!storage.streamArn) {
      const warning =
        'Events will come up to two minutes late. Give the table a stream, and set existingTableStreamArn.';
      Validations.of(this).addWarning('assay-no-stream', warning);
    }

    this.url = edge.url;
    this.table = storage.table;
    this.bucket = storage.bucket;
    this.api = api;
    this.distribution = edge.distribution;
    this.alarmTopic = alarms.topic;
  }
}

export class AssayStack extends Stack implements Declared.AssayStack {
  readonly assay: Assay;

  constructor(scope: Construct, props: Declared.AssayProps = {}, stackProps: StackProps = {}) {
    const { stage, domainName } = parseSettings(props);
    super(scope, stackName(stage), {
      stackName: stackName(stage),
      description: `Assay, stage ${stage}`,
      terminationProtection: stage === DEFAULT_STAGE,
      ...stackProps,
    });
    this.assay = new Assay(this, 'Assay', props);

    new CfnOutput(this, 'Url', { value: this.assay.url });
    new CfnOutput(this, 'TableName', { value: this.assay.table.tableName });
    new CfnOutput(this, 'BucketName', { value: this.assay.bucket.bucketName });
    if (domainName) new CfnOutput(this, 'DnsTarget', { value: this.assay.distribution.distributionDomainName });
  }
}
