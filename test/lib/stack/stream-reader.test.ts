import { expect, test } from '@jest/globals';
import { synthesiseStage } from '../../support/stack/synthesis.ts';
import { asText, functionsOf, resourcesOf } from '../../support/stack/template.ts';

const { template } = await synthesiseStage();
const functions = functionsOf(template);

test('the keys of new audit entries, and nothing else, go from the stream to dispatch', () => {
  const [table] = resourcesOf(template, 'AWS::DynamoDB::Table');
  const mappings = resourcesOf(template, 'AWS::Lambda::EventSourceMapping');
  const [mapping, ...others] = mappings.filter(({ EventSourceArn }) => asText(EventSourceArn) === `<${table.id}>`);

  expect(table.StreamSpecification).toEqual({ StreamViewType: 'KEYS_ONLY' });
  expect([asText(mapping.FunctionName), others]).toEqual([`<${functions.dispatch.id}>`, []]);
  expect(mapping).toMatchObject({ MaximumRetryAttempts: 2, BisectBatchOnFunctionError: true });
  expect(mapping.FilterCriteria.Filters.map(({ Pattern }) => JSON.parse(Pattern))).toEqual([
    { eventName: ['INSERT'], dynamodb: { Keys: { pk: { S: [{ prefix: 'audit/' }] } } } },
  ]);
  expect(functions.dispatch.statements.flatMap(({ actions }) => actions)).toContain('dynamodb:GetRecords');
});

test('no deployed function may call loopback', () => {
  const values = Object.values(functions).flatMap(
    ({ Environment }) => Environment.Variables.ASSAY_ALLOW_LOOPBACK ?? [],
  );
  expect(new Set(values)).toEqual(new Set(['false']));
});
