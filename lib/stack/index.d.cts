import type { Stack, StackProps } from 'aws-cdk-lib';
import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import type { Distribution } from 'aws-cdk-lib/aws-cloudfront';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { Construct } from 'constructs';

export interface AssayProps {
  /** Tells the deployments in one account apart: lower-case letters, digits and hyphens. Default `prod`. */
  readonly stage?: string;
  /** An address that SES has verified in this Region, or `off`. Without it no mail is sent, and synthesis warns. */
  readonly mailSender?: string;
  /** The host name to serve on. Needs `certificateArn`. Default: the distribution's own. */
  readonly domainName?: string;
  /** An ACM certificate for `domainName`, in us-east-1. */
  readonly certificateArn?: string;
  /** Requests a second that the gateway lets through to each route. Default 200. */
  readonly throttleRate?: number;
  /** Requests at once that the gateway lets through to each route. Default 400. */
  readonly throttleBurst?: number;
  /** Where alarms are mailed. */
  readonly alarmEmail?: string;
  /** One of the periods that CloudWatch Logs offers. Default 90. */
  readonly logRetentionDays?: number;
  /** Logs every request at the gateway. This sets the gateway's logging role for the whole Region. Default false. */
  readonly accessLogs?: boolean;
  /** Your own KMS key for the table and the bucket. Default: keys that AWS manages. */
  readonly kmsKeyArn?: string;
  /** Turn it off in a Region without Lambda response streaming. Default true. */
  readonly streaming?: boolean;
  /** How long CloudFront waits for the API. More than 300 is taken as 300. Default 60. */
  readonly originTimeoutSeconds?: number;
  /** Uses this table, for instance a restored one, and makes none. */
  readonly existingTableName?: string;
  /** The stream of that table. Without it, webhooks and mail about events come up to two minutes late. */
  readonly existingTableStreamArn?: string;
  /** Uses this bucket, for instance that of a destroyed stack, and makes none. */
  readonly existingBucketName?: string;
}

/** One stage of Assay. Moving or renaming it in an app gives it a new, empty table and bucket. */
export declare class Assay extends Construct {
  /** The origin of the portal. The API is under `/api/v1`. */
  readonly url: string;
  readonly table: ITable;
  readonly bucket: IBucket;
  readonly api: RestApi;
  readonly distribution: Distribution;
  readonly alarmTopic: ITopic;
  constructor(scope: Construct, id: string, props?: AssayProps);
}

/** The stack `Assay-<stage>`, with the outputs by which the `assay` command finds a stage. */
export declare class AssayStack extends Stack {
  readonly assay: Assay;
  constructor(scope: Construct, props?: AssayProps, stackProps?: StackProps);
}
