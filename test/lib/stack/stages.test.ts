import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { runApp, synthesiseStage } from '../../support/stack/synthesis.ts';
import { asText, functionsOf, methodsOf, resourcesOf, statementsOf } from '../../support/stack/template.ts';

const KEY = 'arn:aws:kms:eu-west-1:111111111111:key/00000000-0000-4000-8000-000000000000';
const CERTIFICATE = 'arn:aws:acm:us-east-1:111111111111:certificate/c';
const LONGEST_NAME = 'staging-for-load-testing';

const [prod, staging] = await Promise.all([
  synthesiseStage(),
  synthesiseStage({
    stage: LONGEST_NAME,
    mailSender: 'off',
    domainName: 'assay.example.com',
    certificateArn: CERTIFICATE,
    throttleRate: '50',
    throttleBurst: '60',
    alarmEmail: 'operations@example.com',
    logRetentionDays: '14',
    accessLogs: 'true',
    kmsKeyArn: KEY,
    streaming: 'false',
    originTimeoutSeconds: '900',
    existingTableName: 'restored',
  }),
]);

test('two stages in one account share no name', () => {
  const NAMES = [
    ['AWS::ApiGateway::RestApi', (api) => api.Name],
    ['AWS::CloudWatch::Alarm', (alarm) => alarm.AlarmName],
    ['AWS::CloudWatch::Dashboard', (dashboard) => dashboard.DashboardName],
    ['AWS::CloudFront::Function', (edge) => edge.Name],
    ['AWS::CloudFront::OriginAccessControl', (access) => access.OriginAccessControlConfig.Name],
    ['AWS::CloudFront::ResponseHeadersPolicy', (policy) => policy.ResponseHeadersPolicyConfig.Name],
  ];
  for (const { template, stackName } of [prod, staging]) {
    const names = NAMES.flatMap(([type, nameOf]) => resourcesOf(template, type).map(nameOf)).map(asText);
    expect(names.filter((name) => !name.startsWith(stackName) || name.length > 64)).toEqual([]);
  }
  expect(staging.stackName).toBe(`Assay-${LONGEST_NAME}`);
});

async function failureOf(app, context) {
  const outdir = mkdtempSync(join(tmpdir(), 'assay-synth-'));
  const failure = await runApp(app, outdir, context).catch((error) => error);
  rmSync(outdir, { recursive: true });
  return failure;
}

test("a finding of cdk-nag, or of CDK's template validation, ends synthesis", async () => {
  const { code, stderr } = await failureOf('test/support/stack/faulty-app.ts', {});
  expect(code).toBe(1);
  expect(stderr).toMatch(/ERROR .*\(AwsSolutions\)/);
  expect(stderr).toMatch(/ERROR .*\(CloudFormation Validate\)/);
});

test('a wrong setting ends synthesis with its message alone', async () => {
  expect(await failureOf('bin/app.ts', { throttleRate: 'fast' })).toMatchObject({
    code: 1,
    stderr: "Assay's settings are not valid:\n- throttleRate must be a whole number above 0.\n",
  });
});

describe('with every setting changed', () => {
  const { template } = staging;
  const functions = functionsOf(template);
  const only = (type) => resourcesOf(template, type)[0];

  test('the domain is served, and is the one in mailed links', () => {
    expect(only('AWS::CloudFront::Distribution').DistributionConfig).toMatchObject({
      Aliases: ['assay.example.com'],
      ViewerCertificate: { AcmCertificateArn: CERTIFICATE, MinimumProtocolVersion: 'TLSv1.2_2021' },
      Origins: [{}, { CustomOriginConfig: { OriginReadTimeout: 300 } }],
    });
    expect(only('AWS::ApiGateway::Stage').Variables.publicUrl).toBe('https://assay.example.com');
    expect(template.Outputs.Url.Value).toBe('https://assay.example.com');
    expect(asText(template.Outputs.DnsTarget.Value)).toMatch(/Distribution/);
  });

  test('nothing may send mail', () => {
    expect(functions.people.Environment.Variables.ASSAY_MAIL_SENDER).toBe('off');
    expect(JSON.stringify(template)).not.toContain('ses:SendEmail');
  });

  test('nothing streams, or asks the gateway to wait past its 29 seconds', () => {
    const integrations = Object.values(methodsOf(template)).map((method) => method.integration);
    expect(integrations.filter((each) => each.responseTransferMode || each.timeoutInMillis)).toEqual([]);
    const told = Object.values(functions).map((lambda) => lambda.Environment.Variables.ASSAY_STREAMING);
    expect(new Set(told)).toEqual(new Set(['false']));
  });

  test('the adopted table is used, and none is made', () => {
    expect(resourcesOf(template, 'AWS::DynamoDB::Table')).toEqual([]);
    expect(template.Outputs.TableName.Value).toBe('restored');
    expect(functions.findings.Environment.Variables.ASSAY_TABLE_NAME).toBe('restored');
    expect(functions.findings.statements.flatMap(({ resources }) => resources)).toContainEqual(
      expect.stringMatching(/:table\/restored$/),
    );
  });

  test('the key encrypts the bucket, and is usable only through the services that hold data', () => {
    expect(JSON.stringify(only('AWS::S3::Bucket').BucketEncryption)).toContain(KEY);
    const servicesOf = (statements) =>
      statements
        .filter(({ resources }) => resources.includes(KEY))
        .map(({ condition }) => asText(condition.StringEquals['kms:ViaService']).split('.')[0])
        .sort();
    const uploadRole = asText(methodsOf(template)['POST /api/v1/uploads'].integration.credentials);
    expect(servicesOf(functions.findings.statements)).toEqual(['dynamodb', 's3']);
    expect(servicesOf(functions.authorizer.statements)).toEqual(['dynamodb']);
    expect(servicesOf(functions.system.statements)).toEqual([]);
    expect(servicesOf(statementsOf(template, uploadRole))).toEqual(['s3']);
  });

  test('throttle, logs and alarms follow their settings', () => {
    expect(only('AWS::ApiGateway::Stage')).toMatchObject({
      MethodSettings: [{ ThrottlingRateLimit: 50, ThrottlingBurstLimit: 60 }],
      AccessLogSetting: { Format: expect.stringContaining('$context.requestId') },
    });
    expect(only('AWS::ApiGateway::Account').DeletionPolicy).toBe('Retain');
    const retentions = resourcesOf(template, 'AWS::Logs::LogGroup').map((logs) => logs.RetentionInDays);
    expect(new Set(retentions)).toEqual(new Set([14]));
    expect(only('AWS::SNS::Subscription')).toMatchObject({ Protocol: 'email', Endpoint: 'operations@example.com' });
  });
});
