import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import * as z from 'zod';
import { inDigits, LIMITS } from '../../shared/domain/limits.ts';
import { parseUuid } from '../../shared/domain/locator.ts';
import { type Api, connect, formWith } from './api.ts';
import { CommandError } from './command-error.ts';
import { looksLikeScan, packed, ScanResult, scanLines } from './import-scan.ts';
import { counted, type Outcome } from './outcome.ts';
import { whileWaiting } from './progress.ts';

interface ImportOptions {
  project?: string;
  as?: 'findings' | 'scan' | 'templates';
  minSeverity?: string;
  refresh: boolean;
  text?: string;
  dryRun: boolean;
}

const errors = z.array(z.object({ row: z.int().nullable(), error: z.string() }));
const CsvResult = z.looseObject({ success_count: z.int(), errors, warnings: z.array(z.string()) });

interface Imported {
  result: { errors: z.infer<typeof errors>; warnings: string[] };
  lines: string[];
}

type Import = (api: Api, folder: string, bytes: Buffer, options: ImportOptions) => Promise<Imported>;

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

  const folder = kind === 'templates' ? '' : `/projects/${await findProject(api, options.project)}/findings`;
  const importing = IMPORTS[kind](api, folder, bytes, options);
  const { result, lines } = await whileWaiting(`Importing ${basename(file)}`, importing);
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

async function findProject(api: Api, project: string | undefined): Promise<string> {
  if (!project) throw new CommandError('Name the project with --project, or import templates with --as templates.');
  const uuid = parseUuid(project);
  if (uuid) return uuid;

  const found = await api.get(
    `/projects?search=${encodeURIComponent(project)}`,
    z.array(z.object({ uuid: z.string(), name: z.string() })),
  );
  const [first, ...others] = found.filter(({ name }) => name === project);
  if (!first) throw new CommandError(`No project that you can see is named "${project}".`);
  if (others.length === 0) return first.uuid;
  throw new CommandError(
    `Several projects have that name. Choose one: ${[first, ...others].map((one) => one.uuid).join(', ')}.`,
  );
}

function formOf(bytes: Buffer, filename: string): FormData {
  if (bytes.length <= LIMITS.fileBytes) return formWith(bytes, filename);
  throw new CommandError(
    `The upload would be ${counted(bytes.length, 'byte')}, and the limit is ${inDigits(LIMITS.fileBytes)}. Split the file.`,
  );
}

async function importSheet(api: Api, route: string, bytes: Buffer, { dryRun, text = '', as }: ImportOptions) {
  const result = await api.call(
    'POST',
    `${route}?dry_run=${dryRun}&text=${text}`,
    CsvResult,
    formOf(bytes, 'import.csv'),
  );
  const stored = counted(result.success_count, as === 'templates' ? 'template' : 'finding');
  return { result, lines: [`${stored} imported, ${counted(result.errors.length, 'row')} refused.`] };
}

const importScan: Import = async (api, folder, bytes, { dryRun, refresh, minSeverity = '' }) => {
  const path = `${folder}/import-scan?dry_run=${dryRun}&refresh=${refresh}&min_severity=${minSeverity}`;
  const result = await api.call('POST', path, ScanResult, formOf(await packed(bytes), 'scan'));
  return { result, lines: scanLines(result, refresh) };
};

/** A scanner's CSV looks like any other, until the API refuses it and names the route for scans. */
const importFindings: Import = (api, folder, bytes, options) =>
  importSheet(api, `${folder}/import-csv`, bytes, options).catch((error: unknown) => {
    if (options.as || !(error instanceof CommandError && error.message.includes('import-scan'))) throw error;
    return importScan(api, folder, bytes, options);
  });

const IMPORTS = {
  scan: importScan,
  findings: importFindings,
  templates: (api, _, bytes, options) => importSheet(api, '/templates/vulnerabilities/import', bytes, options),
} satisfies Record<string, Import>;
