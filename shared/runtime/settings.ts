/** The environment variables that the stack and the local instance give to the functions. */
export const SETTINGS = {
  tableName: 'ASSAY_TABLE_NAME',
  bucketName: 'ASSAY_BUCKET_NAME',
  /** `true` where the function is invoked with response streaming, else `false`. */
  streaming: 'ASSAY_STREAMING',
  /** The origin that links start with. A function behind the gateway takes it from its request instead. */
  publicUrl: 'ASSAY_PUBLIC_URL',
  /** The sender's address, or `off`. */
  mailSender: 'ASSAY_MAIL_SENDER',
  /** The dimension of the metrics that functions emit. */
  stage: 'ASSAY_STAGE',
  /** `true` where calls to a user's address may go to `http://127.0.0.1`. No stack allows that. */
  allowLoopback: 'ASSAY_ALLOW_LOOPBACK',
  deliveryQueue: 'ASSAY_DELIVERY_QUEUE',
  slowDeliveryQueue: 'ASSAY_SLOW_DELIVERY_QUEUE',
  importFunction: 'ASSAY_IMPORT_FUNCTION',
  renderFunction: 'ASSAY_RENDER_FUNCTION',
  /** The functions that carry out jobs, by their group of routes, as JSON. */
  jobFunctions: 'ASSAY_JOB_FUNCTIONS',
  jobsQueue: 'ASSAY_JOBS_QUEUE',
  /** How long CloudFront and the gateway wait for an answer to begin. */
  answerSeconds: 'ASSAY_ANSWER_SECONDS',
} as const;

export type Setting = keyof typeof SETTINGS;

/** A setting that holds the URL of a queue. `lib/queues.ts` describes each. */
export type QueueName = Extract<Setting, `${string}Queue`>;

/** How often a message is received before it goes to its dead-letter queue. */
export const MOST_RECEIVES = 8;

/** The stage variable by which the gateway passes on the public URL. */
export const PUBLIC_URL_VARIABLE = 'publicUrl';

export const MAIL_OFF = 'off';

/** Emitted with the dimensions `service` (the namespace's name) and `stage`. */
export const METRICS = {
  namespace: 'Assay',
  mailFailed: 'MailFailed',
  answerBroken: 'AnswerBroken',
  jobFailed: 'JobFailed',
} as const;

export type Metric = Exclude<keyof typeof METRICS, 'namespace'>;

export function setting(name: Setting): string {
  const value = process.env[SETTINGS[name]];
  if (!value) throw new Error(`The setting ${SETTINGS[name]} is missing.`);
  return value;
}
