import type { Level } from '../../../shared/domain/levels.ts';
import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Watch } from '../../state/tasks.ts';

export type FileKind = 'csv' | 'scan';

export interface ImportSettings {
  /** Until the user chooses, the dry run finds out. */
  kind?: FileKind;
  minSeverity: Level;
  refresh: boolean;
  plainText: boolean;
}

export interface ImportRequest extends ImportSettings {
  projectUuid: string;
  file: File;
}

export interface Listed {
  uuid: string | null;
  title: string;
}

/** What the two kinds of import have to say, in one shape. */
export interface Outcome {
  kind: FileKind;
  format?: string;
  created: number;
  errorCount: number;
  errors: { row: number | null; error: string }[];
  warnings: string[];
  added: Listed[];
  /** Only a scan meets findings that are already there. */
  known?: Record<'updatedCount' | 'unchangedCount' | 'dismissedCount', number> &
    Record<'updated' | 'escalated' | 'foundAgain' | 'deleted' | 'absent', Listed[]>;
}

const TABLE = /\.(csv|tsv|txt|xlsx)$/i;

const namesScanRoute = (message: string) => message.includes('import-scan');

/** Scanners write tables too, and only the server can tell theirs from a list of findings. */
export async function dryRun(request: ImportRequest, watch: Watch): Promise<Outcome> {
  const readAs = (kind: FileKind) => RUNS[kind](request, true, watch);
  if (request.kind) return readAs(request.kind);
  if (!TABLE.test(request.file.name)) return readAs('scan');

  let outcome: Outcome;
  try {
    outcome = await readAs('csv');
  } catch (refusal) {
    if (!hasStatus(refusal, 422)) throw refusal;
    const isScan = namesScanRoute(String(refusal));
    return readAs('scan').catch((error) => Promise.reject(hasStatus(error, 422) && !isScan ? refusal : error));
  }
  return outcome.warnings.some(namesScanRoute) ? readAs('scan') : outcome;
}

export const runImport = (kind: FileKind, request: ImportRequest, watch: Watch) => RUNS[kind](request, false, watch);

const RUNS = { csv: importTable, scan: importScan };

async function importTable(
  { projectUuid, file, plainText }: ImportRequest,
  dry_run: boolean,
  watch: Watch,
): Promise<Outcome> {
  const query = { dry_run, text: plainText ? 'plain' : undefined };
  const { data } = await call('importFindings', { path: { project_uuid: projectUuid }, query, file, ...watch });
  const { success_count, error_count, errors, warnings, imported_findings } = data;
  return { kind: 'csv', created: success_count, errorCount: error_count, errors, warnings, added: imported_findings };
}

async function importScan(request: ImportRequest, dry_run: boolean, watch: Watch): Promise<Outcome> {
  const { projectUuid, file, minSeverity, refresh } = request;
  const query = { dry_run, min_severity: minSeverity, refresh };
  const { data } = await call('importScan', { path: { project_uuid: projectUuid }, query, file, ...watch });
  return {
    kind: 'scan',
    format: data.format,
    created: data.created_count,
    errorCount: data.error_count,
    errors: data.errors,
    warnings: data.warnings,
    added: data.imported_findings,
    known: {
      updatedCount: data.updated_count,
      unchangedCount: data.unchanged_count,
      dismissedCount: data.dismissed_count,
      updated: data.updated_findings,
      escalated: data.escalated,
      foundAgain: data.found_again,
      deleted: data.deleted,
      absent: data.absent,
    },
  };
}
