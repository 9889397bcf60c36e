import { Duration } from 'aws-cdk-lib';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { MOST_RECEIVES, type QueueName } from '../../shared/runtime/settings.ts';
import { QUEUES, type QueueSpec, visibilitySeconds } from '../queues.ts';
import type { Signal } from './monitoring/signals.ts';

/** A queue with its dead-letter queue, its grants and what raises its alarms. Its messages hold ids only. */
export class WorkQueue extends Construct {
  readonly url: string;
  private readonly spec: QueueSpec;
  private readonly messages: Queue;
  private readonly deadLetters: Queue;

  constructor(scope: Construct, name: QueueName) {
    super(scope, name);
    this.spec = QUEUES[name];
    const encryption = QueueEncryption.SQS_MANAGED;
    this.deadLetters = new Queue(this, 'DeadLetters', {
      encryption,
      enforceSSL: true,
      retentionPeriod: Duration.days(14),
    });
    this.messages = new Queue(this, 'Messages', {
      encryption,
      enforceSSL: true,
      visibilityTimeout: Duration.seconds(visibilitySeconds(this.spec)),
      deadLetterQueue: { queue: this.deadLetters, maxReceiveCount: MOST_RECEIVES },
    });
    this.url = this.messages.queueUrl;
  }

  sendStatement(): PolicyStatement {
    return new PolicyStatement({ actions: ['sqs:SendMessage'], resources: [this.messages.queueArn] });
  }

  feed(consumer: LambdaFunction): void {
    const { batchSize, concurrency } = this.spec;
    consumer.addEventSource(
      new SqsEventSource(this.messages, { batchSize, maxConcurrency: concurrency, reportBatchItemFailures: true }),
    );
  }

  signals(): Record<string, Signal> {
    const name = this.node.id;
    return {
      [`queue-late-${name}`]: {
        section: 'queue-late',
        meaning: `Work has waited too long in ${name}.`,
        metric: this.messages.metricApproximateAgeOfOldestMessage(),
        threshold: this.spec.lateAfterSeconds,
      },
      [`dead-letters-${name}`]: {
        section: 'dead-letters',
        meaning: `A message of ${name} kept failing, and was set aside.`,
        metric: this.deadLetters.metricApproximateNumberOfMessagesVisible(),
        threshold: 1,
      },
    };
  }
}
