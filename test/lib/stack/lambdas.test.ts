import { describe, expect, test } from '@jest/globals';
import { FUNCTIONS } from '../../../lib/functions.ts';
import { SETTINGS } from '../../../shared/runtime/settings.ts';
import { deniedCalls, deployedFunctions } from '../../support/stack/access.ts';
import { synthesiseStage } from '../../support/stack/synthesis.ts';
import { functionsOf, resourcesOf } from '../../support/stack/template.ts';

const [{ template }, checked] = await Promise.all([synthesiseStage(), deployedFunctions()]);
const functions = functionsOf(template);
const names = Object.keys(FUNCTIONS);

test('every function is deployed, on Node 24 and arm64, with a role of its own and no reserved concurrency', () => {
  expect(Object.keys(functions).sort()).toEqual(names.toSorted());
  for (const lambda of Object.values(functions)) {
    expect(lambda).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'], Handler: 'index.handler' });
    expect(lambda.ReservedConcurrentExecutions).toBeUndefined();
    const role = resourcesOf(template, 'AWS::IAM::Role').find(({ id }) => id === lambda.Role['Fn::GetAtt'][0]);
    expect([role.ManagedPolicyArns, role.Policies]).toEqual([undefined, undefined]);
  }
  expect(new Set(Object.values(functions).map(({ Role }) => JSON.stringify(Role))).size).toBe(names.length);
});

// The local instance gives a function these and no others, and reading a missing one throws.
test.each(names)('%s has the settings that it has in the API tests', (name) => {
  const expected = ['tableName', 'bucketName', 'streaming', 'stage', ...(FUNCTIONS[name].settings ?? [])];
  expect(Object.keys(functions[name].Environment.Variables)).toEqual(expected.map((setting) => SETTINGS[setting]));
});

test('no function may scan, or has a wildcard for an action or a whole resource', () => {
  const statements = Object.values(functions).flatMap((lambda) => lambda.statements);
  expect(statements.flatMap(({ actions }) => actions).filter((action) => /\*|Scan|PartiQL/.test(action))).toEqual([]);
  const onAll = statements.filter(({ resources }) => resources.some((each) => /^(<\w+>\/)?\*$/.test(each)));
  // IAM has no resource for this one action.
  expect(onAll.map(({ actions }) => actions)).toEqual([['dynamodb:ListStreams']]);
});

test('the function that answers unknown routes can only log', () => {
  expect(functions.system.statements).toMatchObject([{ actions: ['logs:CreateLogStream', 'logs:PutLogEvents'] }]);
});

describe('the check of the calls made in API tests', () => {
  test("holds them against the deployed stack's policies", () => {
    for (const name of names) expect(checked[name].statements).toEqual(functions[name].statements);
  });

  const itemIn = (pk) => ({ Item: { pk: { S: pk } } });
  const erase = (key) => ({ Delete: `<Delete><Object><Key>${key}</Key><VersionId>1</VersionId></Object></Delete>` });

  test.each([
    ['findings', 'dynamodb', 'Scan', {}, 'dynamodb:Scan'],
    [
      'authorizer',
      'dynamodb',
      'TransactWriteItems',
      { TransactItems: [{ Put: itemIn('user/1') }, { Delete: {} }] },
      'dynamodb:DeleteItem',
    ],
    ['authorizer', 'dynamodb', 'PutItem', itemIn('users'), 'dynamodb:PutItem'],
    ['attachments', 's3', 'GetObject', { Key: 'uploads/1/2' }, 's3:GetObject'],
    ['attachments', 's3', 'HeadObject', { Key: 'data/a' }, 's3:ListBucket'],
    ['teams', 's3', 'DeleteObjects', erase('data/a'), 's3:DeleteObjectVersion'],
    ['clients', 's3', 'ListObjectVersions', { prefix: '' }, 's3:ListBucketVersions'],
    ['reports', 'lambda', 'Invoke', { FunctionName: 'import' }, 'lambda:InvokeFunction'],
    ['teams', 'ses', 'SendEmail', { Source: 'assay@example.com' }, 'ses:SendEmail'],
    ['people', 'ses', 'SendEmail', { Source: 'other@example.com' }, 'ses:SendEmail'],
  ])('denies %s the %s call %s', async (name, service, operation, input, action) => {
    const denied = await deniedCalls([{ function: name, service, operation, input }]);
    expect(denied).toEqual([expect.stringContaining(`${name} may not ${action} on`)]);
  });

  test.each([
    ['findings', 'dynamodb', 'TransactWriteItems', { TransactItems: [{ ConditionCheck: {} }, { Put: {} }] }],
    ['authorizer', 'dynamodb', 'PutItem', itemIn('user/1')],
    ['clients', 's3', 'DeleteObjects', erase('scratch/a')],
    ['clients', 's3', 'DeleteObjects', erase('uploads/1/2')],
    ['uploads', 's3', 'GetObject', { Key: 'uploads/1/2' }],
    ['clients', 's3', 'DeleteObjects', erase('data/a')],
    ['clients', 's3', 'ListObjectVersions', { prefix: 'data/a' }],
    ['uploads', 'lambda', 'Invoke', { FunctionName: 'import' }],
    ['people', 'ses', 'SendEmail', { Source: 'Assay <assay@example.com>' }],
  ])('allows %s the %s call %s', async (name, service, operation, input) => {
    expect(await deniedCalls([{ function: name, service, operation, input }])).toEqual([]);
  });
});
