import { Duration } from 'aws-cdk-lib';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { FilterCriteria, FilterRule, type Function as LambdaFunction, StartingPosition } from 'aws-cdk-lib/aws-lambda';
import { EVENT_RECORDS, TABLE_SCHEMA } from '../../shared/store/schema.ts';

/** Sends the keys of new audit entries from the table's stream to a function. */
export function readStream(reader: LambdaFunction, streamArn: string): void {
  const actions = ['dynamodb:DescribeStream', 'dynamodb:GetRecords', 'dynamodb:GetShardIterator'];
  reader.addToRolePolicy(new PolicyStatement({ actions, resources: [streamArn] }));
  // This action knows no single resource.
  reader.addToRolePolicy(new PolicyStatement({ actions: ['dynamodb:ListStreams'], resources: ['*'] }));

  const Keys = { [TABLE_SCHEMA.partitionKey]: { S: FilterRule.beginsWith(EVENT_RECORDS.partitionPrefix) } };
  reader.addEventSourceMapping('Stream', {
    eventSourceArn: streamArn,
    startingPosition: StartingPosition.LATEST,
    filters: [FilterCriteria.filter({ eventName: FilterRule.isEqual(EVENT_RECORDS.eventName), dynamodb: { Keys } })],
    batchSize: EVENT_RECORDS.batchSize,
    // The stream is only the quick way. Records that fail are soon dropped, since the sweep finds their entries.
    retryAttempts: 2,
    bisectBatchOnError: true,
    maxRecordAge: Duration.minutes(10),
  });
}
