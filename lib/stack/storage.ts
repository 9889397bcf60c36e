import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import {
  AttributeType,
  BillingMode,
  type ITable,
  StreamViewType,
  Table,
  TableEncryption,
} from 'aws-cdk-lib/aws-dynamodb';
import { type IKey, Key } from 'aws-cdk-lib/aws-kms';
import {
  BlockPublicAccess,
  Bucket,
  BucketEncryption,
  HttpMethods,
  type IBucket,
  type LifecycleRule,
  ObjectOwnership,
} from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import { JOB_LIFETIME } from '../../shared/domain/job.ts';
import { DAY } from '../../shared/domain/time.ts';
import { FOLDERS } from '../../shared/files/layout.ts';
import { TABLE_SCHEMA } from '../../shared/store/schema.ts';
import { acceptRisk } from './accept-risk.ts';
import type { Settings } from './settings.ts';

const RECOVERY_DAYS = 35;

const passing = (prefix: string, days: number): LifecycleRule => ({
  prefix,
  expiration: Duration.days(days),
  noncurrentVersionExpiration: Duration.days(1),
});

/** One rule for each folder, so that none overlap. A rule that expires objects also clears their delete markers. */
const LIFECYCLE: LifecycleRule[] = [
  // A table restored to any point must still find its files.
  { prefix: FOLDERS.data, noncurrentVersionExpiration: Duration.days(RECOVERY_DAYS), expiredObjectDeleteMarker: true },
  passing(FOLDERS.scratch, 2),
  passing(FOLDERS.results, JOB_LIFETIME / DAY),
  passing(FOLDERS.uploads, 1),
].map((rule) => ({ ...rule, abortIncompleteMultipartUploadAfter: Duration.days(1) }));

/** All that a stage keeps. The ids in here and above are fixed for good: CloudFormation replaces what is renamed. */
export class Storage extends Construct {
  readonly key: IKey | undefined;
  readonly table: ITable;
  /** An adopted table may have none. */
  readonly streamArn: string | undefined;
  readonly bucket: IBucket;

  constructor(scope: Construct, id: string, settings: Settings) {
    super(scope, id);
    const { kmsKeyArn, existingTableName, existingTableStreamArn, existingBucketName } = settings;
    this.key = kmsKeyArn ? Key.fromKeyArn(this, 'Key', kmsKeyArn) : undefined;
    this.table = existingTableName ? Table.fromTableName(this, 'Table', existingTableName) : this.newTable();
    this.streamArn = existingTableStreamArn ?? this.table.tableStreamArn;
    this.bucket = existingBucketName ? Bucket.fromBucketName(this, 'Bucket', existingBucketName) : this.newBucket();
  }

  private newTable(): Table {
    return new Table(this, 'Table', {
      partitionKey: { name: TABLE_SCHEMA.partitionKey, type: AttributeType.STRING },
      sortKey: { name: TABLE_SCHEMA.sortKey, type: AttributeType.STRING },
      timeToLiveAttribute: TABLE_SCHEMA.timeToLive,
      // So that no finding and no secret lies in the stream.
      stream: StreamViewType.KEYS_ONLY,
      billingMode: BillingMode.PAY_PER_REQUEST,
      encryption: this.key ? TableEncryption.CUSTOMER_MANAGED : TableEncryption.AWS_MANAGED,
      encryptionKey: this.key,
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true, recoveryPeriodInDays: RECOVERY_DAYS },
      deletionProtection: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
  }

  private newBucket(): Bucket {
    const bucket = new Bucket(this, 'Bucket', {
      encryption: this.key ? BucketEncryption.KMS : BucketEncryption.S3_MANAGED,
      encryptionKey: this.key,
      bucketKeyEnabled: this.key ? true : undefined,
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      objectOwnership: ObjectOwnership.BUCKET_OWNER_ENFORCED,
      enforceSSL: true,
      versioned: true,
      lifecycleRules: LIFECYCLE,
      // A link's signature is what admits a browser. To name the portal's origin would make a cycle with the distribution.
      cors: [{ allowedOrigins: ['*'], allowedMethods: [HttpMethods.GET, HttpMethods.PUT], allowedHeaders: ['*'] }],
      removalPolicy: RemovalPolicy.RETAIN,
    });
    bucket.policy?.applyRemovalPolicy(RemovalPolicy.RETAIN);
    acceptRisk(bucket, 'S1', "Downloads are in Assay's audit log, and S3's would hold their signed links.");
    return bucket;
  }
}
