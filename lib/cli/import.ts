import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { hasStatus } from '../../shared/api-client/api-error.ts';
import type { Answer, Progress } from '../../shared/api-client/types.ts';
import type { Level } from '../../shared/domain/levels.ts';
import { LIMITS } from '../../shared/domain/limits.ts';
import { type Api, connect, findProject } from './api.ts';
import { CommandError } from './command-error.ts';
import { looksLikeScan, NO_NEWS, packed, scanLines } from './import-scan.ts';
import { counted, type Outcome } from './outcome.ts';
import { following } from './progress.ts';

interface ImportOptions {
  project?: string;
  as?: 'findings' | 'scan' | 'templates';
  minSeverity?: Level;
  refresh: boolean;
  text?: 'markdown' | 'plain';
  dryRun: boolean;
}

interface Upload {
  api: Api;
  name: string;
  bytes: Buffer<ArrayBuffer>;
  options: ImportOptions;
  onProgress(progress: Progress): void;
}

interface Imported {
  result: Pick<Answer<'importScan'>['data'], 'errors' | 'warnings'>;
  lines: string[];
}

export async function importFile(file: string, url: string | undefined, options: ImportOptions): Promise<Outcome> {
  const api = connect(url);
  if ((await stat(file)).size > LIMITS.unpackedScanBytes)
    throw new CommandError(`${file} is larger than 200 MB. Split it.`);
  const bytes = await readFile(file);
  const isForScan = options.minSeverity !== undefined || options.refresh;
  const isScan = isForScan || (options.text === undefined && looksLikeScan(file, bytes));
  const kind = options.as ?? (isScan ? 'scan' : 'findings');
  if (isForScan && kind !== 'scan') throw new CommandError('--min-severity and --refresh apply only to a scan.');
  if (options.text && kind === 'scan') throw new CommandError('--text does not apply to a scan.');
  if (options.project && kind === 'templates')
    throw new CommandError('Templates belong to no project: leave out --project.');

  const name = basename(file);
  const { result, lines } = await following(`Importing ${name}`, (onProgress) =>
    IMPORTS[kind]({ api, name, bytes, options, onProgress }),
  );
  return {
    result,
    lines: [
      ...result.errors.map(({ row, error }) => (row === null ? `Error: ${error}` : `Row ${row}: ${error}`)),
      ...result.warnings.map((warning) => `Warning: ${warning}`),
      ...lines,
      ...(options.dryRun ? ['This was a dry run: nothing was stored.'] : []),
    ],
    faulty: result.errors.length > 0,
  };
}

async function projectPath({ api, options: { project } }: Upload) {
  if (!project) throw new CommandError('Name the project with --project, or import templates with --as templates.');
  return { project_uuid: await findProject(api, project) };
}

/** The API knows a table by its content, but refuses a name with another ending. */
function sheetInput({ name, bytes, options: { dryRun, text }, onProgress }: Upload) {
  const file = new File([bytes], /\.(csv|tsv|xlsx)$/i.test(name) ? name : `${name}.csv`);
  return { query: { dry_run: dryRun, text }, file, onProgress };
}

function sheetOutcome(result: Imported['result'] & { success_count: number }, thing: string): Imported {
  const line = `${counted(result.success_count, thing)} imported, ${counted(result.errors.length, 'row')} refused.`;
  return { result, lines: [line] };
}

async function importScan(upload: Upload): Promise<Imported> {
  const { api, name, bytes, options, onProgress } = upload;
  const { dryRun, refresh, minSeverity } = options;
  const { data } = await api.call('importScan', {
    path: await projectPath(upload),
    query: { dry_run: dryRun, refresh, min_severity: minSeverity },
    file: new File([await packed(bytes)], name),
    onProgress,
  });
  const result = { ...NO_NEWS, ...data };
  return { result, lines: scanLines(result, refresh) };
}

async function importFindings(upload: Upload): Promise<Imported> {
  const path = await projectPath(upload);
  try {
    return sheetOutcome((await upload.api.call('importFindings', { path, ...sheetInput(upload) })).data, 'finding');
  } catch (error) {
    // A scanner's CSV looks like any other, until the API refuses it and names the route for scans.
    if (upload.options.as || !(hasStatus(error, 422) && String(error).includes('import-scan'))) throw error;
    return importScan(upload);
  }
}

async function importTemplates(upload: Upload): Promise<Imported> {
  return sheetOutcome((await upload.api.call('importLibrary', sheetInput(upload))).data, 'template');
}

const IMPORTS = { scan: importScan, findings: importFindings, templates: importTemplates };
