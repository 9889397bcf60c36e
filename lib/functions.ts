import type { Setting } from '../shared/runtime/settings.ts';

export interface FunctionSpec {
  /** Answers through response streaming, for large or slow answers. */
  streams?: true;
  /** Runs once a minute. */
  scheduled?: true;
  /** Is sent new audit entries from the table's stream. */
  readsStream?: true;
  memoryMb: number;
  timeoutSeconds: number;
  /** Beyond those that every function gets. It may use what they name: call the function, send to the queue. */
  settings?: Setting[];
}

const MAIL: Setting[] = ['mailSender'];
/** For a group that has routes with jobs. */
const JOBS: Setting[] = ['jobsQueue', 'answerSeconds'];

/** Every Lambda function. Its entry is `functions/<name>/index.ts`, and an endpoint group's has the group's name. */
export const FUNCTIONS = {
  authorizer: { memoryMb: 1024, timeoutSeconds: 15 },
  findings: { streams: true, memoryMb: 1769, timeoutSeconds: 300, settings: JOBS },
  projects: { streams: true, memoryMb: 1769, timeoutSeconds: 300, settings: JOBS },
  clients: { streams: true, memoryMb: 1024, timeoutSeconds: 900, settings: [...MAIL, ...JOBS] },
  teams: { memoryMb: 1024, timeoutSeconds: 29 },
  templates: { streams: true, memoryMb: 1769, timeoutSeconds: 120, settings: JOBS },
  people: { memoryMb: 1024, timeoutSeconds: 29, settings: MAIL },
  reference: { memoryMb: 512, timeoutSeconds: 29 },
  settings: { memoryMb: 512, timeoutSeconds: 29, settings: ['allowLoopback'] },
  webhooks: { streams: true, memoryMb: 1024, timeoutSeconds: 60, settings: ['deliveryQueue', 'allowLoopback'] },
  audit: { memoryMb: 1024, timeoutSeconds: 29 },
  attachments: { streams: true, memoryMb: 1024, timeoutSeconds: 60 },
  reports: { streams: true, memoryMb: 512, timeoutSeconds: 330, settings: ['renderFunction', ...JOBS] },
  uploads: {
    streams: true,
    memoryMb: 1024,
    timeoutSeconds: 330,
    settings: ['importFunction', 'renderFunction', ...JOBS],
  },
  jobs: { streams: true, memoryMb: 1024, timeoutSeconds: 60 },
  system: { memoryMb: 512, timeoutSeconds: 29 },
  import: { memoryMb: 1769, timeoutSeconds: 300 },
  render: { memoryMb: 3008, timeoutSeconds: 300 },
  worker: { memoryMb: 512, timeoutSeconds: 900, settings: ['jobsQueue', 'jobFunctions'] },
  dispatch: { readsStream: true, memoryMb: 1024, timeoutSeconds: 60, settings: ['deliveryQueue'] },
  deliver: {
    memoryMb: 1024,
    timeoutSeconds: 120,
    settings: [...MAIL, 'publicUrl', 'allowLoopback', 'deliveryQueue', 'slowDeliveryQueue'],
  },
  sweep: { scheduled: true, memoryMb: 256, timeoutSeconds: 55, settings: ['deliveryQueue', 'jobsQueue'] },
} satisfies Record<string, FunctionSpec>;

export type FunctionName = keyof typeof FUNCTIONS;

export const FUNCTION_NAMES = Object.keys(FUNCTIONS).filter((name): name is FunctionName => name in FUNCTIONS);

export const settingsOf = ({ settings = [] }: FunctionSpec): Setting[] => [
  'tableName',
  'bucketName',
  'streaming',
  'stage',
  ...settings,
];
