import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { synthesiseStage } from '../../support/stack/synthesis.ts';
import { asText, resourcesOf } from '../../support/stack/template.ts';

const { template } = await synthesiseStage();
const alarms = resourcesOf(template, 'AWS::CloudWatch::Alarm');

test('each alarm names its section of the runbook, and each section has an alarm', () => {
  const sections = readFileSync('docs/runbook.md', 'utf8').match(/(?<=^## ).+/gm);
  const named = alarms.map(({ AlarmDescription }) => AlarmDescription.match(/runbook\.md#([a-z-]+)/)[1]);
  expect([...new Set(named)]).toEqual(sections);
});

test('each alarm notifies a topic to which CloudWatch may publish', () => {
  const [{ Topics, PolicyDocument }] = resourcesOf(template, 'AWS::SNS::TopicPolicy');
  expect(alarms.map(({ AlarmActions }) => AlarmActions)).toEqual(alarms.map(() => Topics));
  expect(PolicyDocument.Statement).toContainEqual(
    expect.objectContaining({
      Effect: 'Allow',
      Action: 'sns:Publish',
      Principal: { Service: 'cloudwatch.amazonaws.com' },
    }),
  );
});

test('no alarm reads more than the ten metrics that CloudWatch allows', () => {
  const counts = alarms.map(({ Metrics = [] }) => Metrics.filter(({ MetricStat }) => MetricStat).length);
  expect(Math.max(...counts)).toBeLessThanOrEqual(10);
});

test('one dashboard shows every alarm', () => {
  const [dashboard, ...others] = resourcesOf(template, 'AWS::CloudWatch::Dashboard');
  const [status] = JSON.parse(asText(dashboard.DashboardBody)).widgets;
  expect(status.properties.alarms).toEqual(alarms.map(({ id }) => `<${id}>`));
  expect(others).toEqual([]);
});
