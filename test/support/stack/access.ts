import type { AwsCall } from '../aws-calls.ts';
import { synthesise } from './synthesis.ts';
import { functionsOf } from './template.ts';

/** One thing that IAM checks. `resource` is as `asText` gives it, less the hash that ends a logical id. */
interface Need {
  action: string;
  resource: string;
  context?: Record<string, string>;
}

const TABLE = '<AssayStorageTable>';
const BUCKET = '<AssayStorageBucket>';
const SES_IDENTITIES = 'arn:<AWS::Partition>:ses:<AWS::Region>:<AWS::AccountId>:identity/';

/** Where IAM's action is not named like the operation. */
const S3_ACTIONS = {
  HeadObject: 'GetObject',
  CopyObject: 'PutObject',
  CreateMultipartUpload: 'PutObject',
  UploadPart: 'PutObject',
  CompleteMultipartUpload: 'PutObject',
  ListObjectsV2: 'ListBucket',
  ListObjectVersions: 'ListBucketVersions',
};

let deployed: Promise<ReturnType<typeof functionsOf>> | undefined;

/** Each function's environment and policy, from a synthesis that all test files share. */
export function deployedFunctions() {
  const sources = [
    'lib/stack',
    'lib/functions.ts',
    'lib/queues.ts',
    'shared/runtime/settings.ts',
    'shared/files/layout.ts',
  ];
  deployed ??= synthesise('test/support/stack/policy-app.ts', sources).then(({ template }) => functionsOf(template));
  return deployed;
}

/** What AWS would have denied of these calls, in sentences. Calls that no function made are passed over. */
export async function deniedCalls(calls: AwsCall[]): Promise<string[]> {
  const functions = await deployedFunctions();
  const denied = calls
    .filter((call) => call.function in functions)
    .flatMap((call) =>
      needsOf(call)
        .filter((need) => !functions[call.function].statements.some((statement) => allows(statement, need)))
        .map(
          ({ action, resource }) => `${call.function} may not ${action} on ${resource.replace(/(\/\w+\/).*/, '$1')}`,
        ),
    );
  return [...new Set(denied)];
}

function needsOf({ service, operation, input }: AwsCall): Need[] {
  switch (service) {
    case 'dynamodb':
      return tableNeeds(operation, input);
    case 's3':
      return fileNeeds(operation, input);
    case 'lambda':
      return [{ action: 'lambda:InvokeFunction', resource: `<AssayFunctions${input.FunctionName}Function>` }];
    case 'sqs':
      return [{ action: `sqs:${operation}`, resource: `<AssayFunctions${input.QueueUrl.split('/').at(-1)}Messages>` }];
    case 'ses': {
      const from = input.Source.replace(/.*<|>/g, '');
      return [{ action: `ses:${operation}`, resource: SES_IDENTITIES + from, context: { 'ses:FromAddress': from } }];
    }
  }
}

function tableNeeds(operation: string, input): Need[] {
  if (operation.startsWith('Transact')) {
    return input.TransactItems.flatMap(Object.entries).flatMap(([verb, part]) => tableNeeds(`${verb}Item`, part));
  }
  const context = { 'dynamodb:LeadingKeys': (input.Item ?? input.Key)?.pk.S };
  return [{ action: `dynamodb:${operation}`, resource: TABLE, context }];
}

function fileNeeds(operation: string, input): Need[] {
  if (operation === 'DeleteObjects') {
    // It always takes the right to delete an object, and for a version that right too.
    return input.Delete.match(/<Object>.*?<\/Object>/gs).flatMap((object) =>
      [false, object.includes('<VersionId>')].flatMap((versionId) =>
        fileNeeds('DeleteObject', { Key: object.match(/<Key>(.*)<\/Key>/s)[1], versionId }),
      ),
    );
  }
  const action = `s3:${S3_ACTIONS[operation] ?? operation}${input.versionId ? 'Version' : ''}`;
  if (operation.startsWith('List')) return [{ action, resource: BUCKET, context: { 's3:prefix': input.prefix } }];
  const need = { action, resource: `${BUCKET}/${input.Key}` };
  // To ask whether an object exists takes the right to list: without it, a missing one is a 403.
  return operation === 'HeadObject' ? [need, { action: 's3:ListBucket', resource: BUCKET }] : [need];
}

function allows({ effect, actions, resources, condition = {} }, need: Need): boolean {
  const conditions = Object.values(condition).flatMap(Object.entries);
  return (
    effect === 'Allow' &&
    actions.includes(need.action) &&
    resources.some((resource) => matches(resource.replace(/[0-9A-F]{8}>/, '>'), need.resource)) &&
    conditions.every(([key, pattern]) => [pattern].flat().some((each) => matches(each, need.context?.[key])))
  );
}

/** The stack's patterns have a wildcard only at their end. */
function matches(pattern: string, value: string | undefined): boolean {
  return pattern.endsWith('*') ? Boolean(value?.startsWith(pattern.slice(0, -1))) : value === pattern;
}

/** The local services check no rights, so a missing grant would otherwise show first on AWS. */
export async function assertAllowed(calls: AwsCall[]): Promise<void> {
  const denied = await deniedCalls(calls);
  if (denied.length > 0) throw new Error(`AWS would deny these calls. See lib/stack/grants.ts.\n${denied.join('\n')}`);
}
