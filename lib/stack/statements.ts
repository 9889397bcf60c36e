import { Stack } from 'aws-cdk-lib';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { Construct } from 'constructs';
import { FOLDERS } from '../../shared/files/layout.ts';
import { type Grants, READ } from './grants.ts';
import type { Storage } from './storage.ts';

const FOLDER_NAMES = ['data', 'scratch', 'results', 'uploads'] as const;

export function storageStatements(storage: Storage, grants: Grants): PolicyStatement[] {
  const kinds = [tableStatements, fileStatements, listStatements, keyStatements];
  return kinds.flatMap((statementsOf) => statementsOf(storage, grants));
}

function tableStatements({ table }: Storage, { table: all = [], writesUnder }: Grants): PolicyStatement[] {
  const limited = writesUnder ? all.filter((action) => !READ.includes(action)) : [];
  const scopes = [
    { actions: all.filter((action) => !limited.includes(action)) },
    { actions: limited, conditions: { 'ForAllValues:StringLike': { 'dynamodb:LeadingKeys': [writesUnder] } } },
  ];
  return scopes
    .filter(({ actions }) => actions.length > 0)
    .map(
      ({ actions, conditions }) =>
        new PolicyStatement({
          actions: actions.map((action) => `dynamodb:${action}`),
          resources: [table.tableArn],
          conditions,
        }),
    );
}

function fileStatements({ bucket }: Storage, { files }: Grants): PolicyStatement[] {
  return FOLDER_NAMES.flatMap((name) =>
    (files?.[name] ?? []).map((action) => {
      const keys = `${FOLDERS[name]}*`;
      const scope =
        action === 'ListBucketVersions'
          ? { resources: [bucket.bucketArn], conditions: { StringLike: { 's3:prefix': keys } } }
          : { resources: [bucket.arnForObjects(keys)] };
      return new PolicyStatement({ actions: [`s3:${action}`], ...scope });
    }),
  );
}

function listStatements({ bucket }: Storage, { seesMissingFiles }: Grants): PolicyStatement[] {
  return seesMissingFiles ? [new PolicyStatement({ actions: ['s3:ListBucket'], resources: [bucket.bucketArn] })] : [];
}

/** The key is usable only through the service that holds the data. */
function keyStatements({ key }: Storage, grants: Grants): PolicyStatement[] {
  if (!key) return [];
  const through = (service: string, actions: string[]) =>
    new PolicyStatement({
      actions,
      resources: [key.keyArn],
      conditions: { StringEquals: { 'kms:ViaService': `${service}.${Stack.of(key).region}.amazonaws.com` } },
    });
  return [
    ...(grants.table ? [through('dynamodb', ['kms:Decrypt'])] : []),
    ...(grants.files ? [through('s3', ['kms:Decrypt', 'kms:GenerateDataKey'])] : []),
  ];
}

/** SES checks the sender's identity, its default configuration set and, in the sandbox, each recipient's identity. */
export function mailStatement(scope: Construct, sender: string): PolicyStatement {
  const all = (resource: string) => Stack.of(scope).formatArn({ service: 'ses', resource, resourceName: '*' });
  return new PolicyStatement({
    actions: ['ses:SendEmail'],
    resources: [all('identity'), all('configuration-set')],
    conditions: { StringEquals: { 'ses:FromAddress': sender } },
  });
}
