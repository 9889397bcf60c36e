import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { synthesiseStage } from '../../support/stack/synthesis.ts';
import { resourcesOf } from '../../support/stack/template.ts';

const { template, directory, stackName } = await synthesiseStage();

// A change to either id, to a name or to the keys would make an upgrade replace a firm's data with nothing.
const table = template.Resources.AssayStorageTable3E300CE4;
const bucket = template.Resources.AssayStorageBucketF28A2836;
const KEPT = { DeletionPolicy: 'Retain', UpdateReplacePolicy: 'Retain' };

test('no upgrade replaces the table or the bucket', () => {
  expect(stackName).toBe('Assay-prod');
  expect(table.Properties.TableName).toBeUndefined();
  expect(bucket.Properties.BucketName).toBeUndefined();
  expect(table.Properties.LocalSecondaryIndexes).toBeUndefined();
  expect(table.Properties.KeySchema).toEqual([
    { AttributeName: 'pk', KeyType: 'HASH' },
    { AttributeName: 'sk', KeyType: 'RANGE' },
  ]);
  expect(table.Properties.AttributeDefinitions).toEqual([
    { AttributeName: 'pk', AttributeType: 'S' },
    { AttributeName: 'sk', AttributeType: 'S' },
  ]);
});

test("no upgrade replaces the distribution, whose name is in every link, or the portal's bucket", () => {
  expect(template.Resources.AssayEdgeDistribution0F14C100.Type).toBe('AWS::CloudFront::Distribution');
  expect(template.Resources.AssayEdgePortalBucketE23AF46D.Type).toBe('AWS::S3::Bucket');
});

test('the table is encrypted, recoverable and kept', () => {
  expect(table).toMatchObject(KEPT);
  expect(table.Properties).toMatchObject({
    BillingMode: 'PAY_PER_REQUEST',
    DeletionProtectionEnabled: true,
    SSESpecification: { SSEEnabled: true },
    PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true, RecoveryPeriodInDays: 35 },
    TimeToLiveSpecification: { AttributeName: 'expires', Enabled: true },
  });
});

test('the bucket is versioned and kept', () => {
  expect(bucket).toMatchObject(KEPT);
  expect(bucket.Properties.VersioningConfiguration).toEqual({ Status: 'Enabled' });
});

test('every bucket is encrypted and private', () => {
  const buckets = resourcesOf(template, 'AWS::S3::Bucket');
  expect(buckets).toHaveLength(2);
  for (const { BucketEncryption, PublicAccessBlockConfiguration } of buckets) {
    expect(BucketEncryption.ServerSideEncryptionConfiguration).toHaveLength(1);
    expect(Object.values(PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
  }
});

test("the bucket's own policy lets nobody in", () => {
  const policies = resourcesOf(template, 'AWS::S3::BucketPolicy');
  const policy = policies.find(({ Bucket }) => template.Resources[Bucket.Ref] === bucket);
  expect(policy.PolicyDocument.Statement).toMatchObject([
    { Effect: 'Deny', Condition: { Bool: { 'aws:SecureTransport': 'false' } } },
  ]);
});

test('passing files expire, and deleted data lasts as long as the table can be restored', () => {
  const old = (days) => ({
    NoncurrentVersionExpiration: { NoncurrentDays: days },
    AbortIncompleteMultipartUpload: { DaysAfterInitiation: 1 },
    Status: 'Enabled',
  });
  expect(bucket.Properties.LifecycleConfiguration.Rules).toEqual([
    { Prefix: 'data/', ExpiredObjectDeleteMarker: true, ...old(35) },
    { Prefix: 'scratch/', ExpirationInDays: 2, ...old(1) },
    { Prefix: 'results/', ExpirationInDays: 7, ...old(1) },
    { Prefix: 'uploads/', ExpirationInDays: 1, ...old(1) },
  ]);
});

test('the outputs are those that the assay command reads, and no others', () => {
  expect(template.Outputs).toEqual({
    Url: { Value: expect.anything() },
    TableName: { Value: { Ref: 'AssayStorageTable3E300CE4' } },
    BucketName: { Value: { Ref: 'AssayStorageBucketF28A2836' } },
  });
});

test('the production stack cannot be deleted by accident', () => {
  const manifest = JSON.parse(readFileSync(join(directory, 'manifest.json'), 'utf8'));
  expect(manifest.artifacts[stackName].properties.terminationProtection).toBe(true);
});
