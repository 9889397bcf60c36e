import { Token } from 'aws-cdk-lib';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import * as z from 'zod';
import { MAIL_OFF } from '../../shared/runtime/settings.ts';
import type { AssayProps } from './index.d.cts';

export const DEFAULT_STAGE = 'prod';

const RETENTION_DAYS = Object.values(RetentionDays).filter(
  (days) => typeof days === 'number' && days !== RetentionDays.INFINITE,
);

/** A value that another construct supplies is known only at deployment, and cannot be checked here. */
const text = (pattern: RegExp, error: string) =>
  z.string({ error }).refine((value) => Token.isUnresolved(value) || pattern.test(value), { error });

// `cdk -c name=value` gives every value as text.
function count(isAllowed: (value: number) => boolean, error: string) {
  const digits = z.string().regex(/^\d+$/, { error }).transform(Number);
  return z.union([z.int({ error }), digits], { error }).refine(isAllowed, { error });
}

const flag = z.union([z.boolean(), z.stringbool()], { error: 'must be true or false' });
const positive = count((value) => value > 0, 'must be a whole number above 0');
const senderRule = `must be an e-mail address in ASCII, or ${MAIL_OFF}`;
const stageRule = 'must be up to 24 lower-case letters, digits and hyphens, and begin with a letter';

const FIELDS = {
  stage: z
    .string({ error: stageRule })
    .regex(/^[a-z][a-z0-9-]{0,23}$/, { error: stageRule })
    .default(DEFAULT_STAGE),
  mailSender: z.union([text(z.regexes.email, senderRule), z.literal(MAIL_OFF)], { error: senderRule }).optional(),
  domainName: text(
    /^([a-z0-9-]+\.)+[a-z][a-z0-9-]+$/,
    'must be a lower-case host name, such as assay.example.com',
  ).optional(),
  certificateArn: text(
    /^arn:aws:acm:us-east-1:\d{12}:certificate\/.+/,
    'must be the ARN of an ACM certificate in us-east-1, the only Region that CloudFront reads',
  ).optional(),
  throttleRate: positive.default(200),
  throttleBurst: positive.default(400),
  alarmEmail: text(z.regexes.email, 'must be an e-mail address').optional(),
  logRetentionDays: count(
    (days) => RETENTION_DAYS.includes(days),
    `must be one of ${RETENTION_DAYS.join(', ')}`,
  ).default(90),
  accessLogs: flag.default(false),
  kmsKeyArn: text(/^arn:aws:kms:[a-z0-9-]+:\d{12}:key\/.+/, 'must be the ARN of a KMS key, not of an alias').optional(),
  streaming: flag.default(true),
  originTimeoutSeconds: count((seconds) => seconds >= 30 && seconds <= 900, 'must be from 30 to 900').default(60),
  existingTableName: text(/^[\w.-]{3,255}$/, "must be a table's name, not its ARN").optional(),
  existingTableStreamArn: text(
    /^arn:aws:dynamodb:[a-z0-9-]+:\d{12}:table\/[\w.-]+\/stream\/.+/,
    "must be the ARN of a table's stream",
  ).optional(),
  existingBucketName: text(/^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$/, "must be a bucket's name, not its ARN").optional(),
} satisfies Record<keyof AssayProps, z.ZodType>;

export const SETTING_NAMES = Object.keys(FIELDS);

const settingsSchema = z
  .strictObject(FIELDS, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `${issue.keys.join(', ')}: no such setting. There are: ${SETTING_NAMES.join(', ')}`
        : undefined,
  })
  .refine(({ domainName, certificateArn }) => Boolean(domainName) === Boolean(certificateArn), {
    error: 'domainName and certificateArn must be given together',
  })
  .refine(({ existingTableName, existingTableStreamArn }) => existingTableName || !existingTableStreamArn, {
    error: 'existingTableStreamArn needs existingTableName',
  });

export type Settings = z.output<typeof settingsSchema>;

export class SettingsError extends Error {
  constructor(faults: string[]) {
    super(["Assay's settings are not valid:", ...faults.map((fault) => `- ${fault}.`)].join('\n'));
  }
}

export function parseSettings(given: unknown): Settings {
  const result = settingsSchema.safeParse(given);
  if (result.success) return result.data;
  throw new SettingsError(result.error.issues.map((issue) => [...issue.path, issue.message].join(' ')));
}

/** Also the prefix of everything that is named in the account. */
export const stackName = (stage: string) => `Assay-${stage}`;

/** How long API Gateway lets a stream be silent, and how long it waits for an answer that is not streamed. */
export const GATEWAY_SECONDS = { silence: 300, buffered: 29 };

/** How long a function has to begin its answer, before the gateway or CloudFront gives one of its own. */
export const answerSeconds = ({ streaming, originTimeoutSeconds }: Settings): number =>
  Math.min(originTimeoutSeconds, streaming ? GATEWAY_SECONDS.silence : GATEWAY_SECONDS.buffered);
