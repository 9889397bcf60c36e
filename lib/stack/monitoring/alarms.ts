import { Stack } from 'aws-cdk-lib';
import { Alarm, ComparisonOperator, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import { stackName } from '../settings.ts';
import { signalsOf, type Watched } from './signals.ts';

export class Alarms extends Construct {
  readonly topic: Topic;
  readonly all: Alarm[];

  constructor(scope: Construct, id: string, watched: Watched, email: string | undefined) {
    super(scope, id);
    // Not encrypted: it carries only the names of alarms, and CloudWatch cannot publish under SNS's default key.
    this.topic = new Topic(this, 'Topic', { enforceSSL: true });
    // Enforcing TLS replaces the default policy, which is what let CloudWatch in.
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
        actions: ['sns:Publish'],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    if (email) this.topic.addSubscription(new EmailSubscription(email));

    this.all = Object.entries(signalsOf(watched)).map(
      ([name, { meaning, metric, threshold, periods = 1, section = name }]) => {
        const alarm = new Alarm(this, name, {
          alarmName: `${stackName(watched.stage)}-${name}`,
          alarmDescription: `${meaning} See docs/runbook.md#${section} in the Assay package.`,
          metric,
          threshold,
          evaluationPeriods: periods,
          comparisonOperator: ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
          treatMissingData: TreatMissingData.NOT_BREACHING,
        });
        alarm.addAlarmAction(new SnsAction(this.topic));
        return alarm;
      },
    );
  }
}
