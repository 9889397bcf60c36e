import type { FOLDERS } from '../../shared/files/layout.ts';
import type { FunctionName } from '../functions.ts';

type TableAction =
  | 'GetItem'
  | 'BatchGetItem'
  | 'Query'
  | 'PutItem'
  | 'UpdateItem'
  | 'DeleteItem'
  | 'ConditionCheckItem'
  | 'BatchWriteItem';

type FileAction =
  'GetObject' | 'PutObject' | 'AbortMultipartUpload' | 'DeleteObject' | 'DeleteObjectVersion' | 'ListBucketVersions';

export interface Grants {
  table?: TableAction[];
  /** A pattern for the only partition keys under which it may write. */
  writesUnder?: string;
  files?: Partial<Record<keyof typeof FOLDERS, FileAction[]>>;
  /** S3 answers 403 for a missing object, and 404 only to those who may list the whole bucket. */
  seesMissingFiles?: true;
}

export const READ: TableAction[] = ['GetItem', 'BatchGetItem', 'Query'];
/** IAM has no action for a transaction: it checks each of its parts. */
const WRITE: TableAction[] = ['PutItem', 'UpdateItem', 'DeleteItem'];
const CHECK = 'ConditionCheckItem';

const PASS: FileAction[] = ['GetObject', 'PutObject'];
/** Any document of over 300 KB is a file in `data`, which is deleted again if its commit is refused. */
const KEEP: FileAction[] = [...PASS, 'DeleteObject'];
/** To delete versions in bulk takes both rights to delete. */
const ERASE: FileAction[] = ['ListBucketVersions', 'DeleteObject', 'DeleteObjectVersion'];

const ERASER: Grants = {
  table: [...READ, ...WRITE, CHECK, 'BatchWriteItem'],
  files: { data: [...PASS, ...ERASE], scratch: ERASE, results: ERASE, uploads: ['GetObject', ...ERASE] },
  seesMissingFiles: true,
};

/** A function whose routes have jobs keeps their requests and results, and erases those of a project that has gone. */
const withJobs = ({ table = [], files }: Grants): Grants => ({
  table: [...new Set<TableAction>([...READ, ...WRITE, CHECK, ...table])],
  files: { ...files, scratch: [...PASS, 'AbortMultipartUpload', ...ERASE], results: [...PASS, ...ERASE] },
  seesMissingFiles: true,
});

/**
 * What each function may do to the table and the bucket. The right to mail or to invoke follows from its settings.
 * A download link has the rights of the function that signed it.
 */
export const GRANTS: Record<FunctionName, Grants> = {
  authorizer: { table: ['BatchGetItem', 'PutItem'], writesUnder: 'user/*' },
  findings: withJobs(ERASER),
  projects: withJobs(ERASER),
  clients: withJobs(ERASER),
  teams: { table: [...READ, ...WRITE, CHECK], files: { data: KEEP } },
  templates: withJobs({ files: { data: KEEP } }),
  people: { table: [...READ, ...WRITE, CHECK], files: { data: KEEP } },
  reference: { table: [...READ, 'PutItem'], files: { data: KEEP } },
  settings: { table: [...READ, ...WRITE, CHECK], files: { data: KEEP } },
  webhooks: { table: [...READ, ...WRITE], files: { data: ['GetObject'] } },
  dispatch: { table: [...READ, 'PutItem', 'BatchWriteItem'] },
  deliver: { table: [...READ, 'PutItem', 'DeleteItem', 'BatchWriteItem'] },
  audit: { table: READ },
  attachments: { table: [...READ, ...WRITE, CHECK], files: { data: KEEP } },
  reports: withJobs({ files: { data: ['GetObject', 'DeleteObject'] } }),
  uploads: withJobs({ files: { data: [...KEEP, 'AbortMultipartUpload'], uploads: ['GetObject'] } }),
  jobs: { table: READ, files: { scratch: ['GetObject'], results: ['GetObject'] }, seesMissingFiles: true },
  worker: { table: [...READ, 'PutItem', 'DeleteItem'], files: { scratch: ERASE } },
  system: {},
  import: { table: [...READ, ...WRITE, CHECK, 'BatchWriteItem'], files: { data: KEEP, scratch: [...PASS, ...ERASE] } },
  sweep: ERASER,
  render: { table: READ, files: { data: PASS, scratch: PASS } },
};
