import { FINDING_STATUSES, REMEDIATION_STAGES } from '../../shared/domain/finding.ts';
import { type SampleWriteUp, WRITE_UPS } from '../demo/write-ups.ts';
import type { Api } from './api.ts';
import { CommandError } from './command-error.ts';

const SAMPLES: SampleWriteUp[] = Object.values(WRITE_UPS);
const HOSTS = ['portal', 'api', 'shop', 'intranet', 'vpn', 'billing', 'files'];

/** Takes the choices in turn. */
export function nth<T>(choices: readonly T[], index: number): T {
  const choice = choices[index % choices.length];
  if (choice === undefined) throw new Error('There is nothing to choose from.');
  return choice;
}

/** A fictional finding, the same for the same index. */
export function sampleFinding(index: number) {
  const writeUp = nth(SAMPLES, index);
  const endpoint = `${nth(HOSTS, index)}-${(index % 97) + 1}.example.com`;
  const status = nth([...FINDING_STATUSES, 'done', 'done'] as const, index + Math.floor(index / SAMPLES.length));
  return {
    ...writeUp,
    title: `${writeUp.title} on ${endpoint}`,
    affected_hosts: [{ endpoint, port: 443, protocol: 'https' }],
    status,
    remediation_stage: status === 'done' ? nth(REMEDIATION_STAGES, Math.floor(index / 3)) : undefined,
  };
}

type Row = Record<string, string | object | undefined>;

export function csvOf(rows: Row[]): string {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const quoted = (value: Row[string] = '') =>
    `"${(typeof value === 'string' ? value : JSON.stringify(value)).replaceAll('"', '""')}"`;
  return [columns, ...rows.map((row) => columns.map((column) => quoted(row[column])))]
    .map((cells) => cells.join(','))
    .join('\n');
}

/** Returns the uuids of the findings, and throws unless every row was taken. */
export async function importRows(api: Api, projectUuid: string, rows: Row[]): Promise<string[]> {
  const file = new File([csvOf(rows)], 'findings.csv');
  const { data } = await api.call('importFindings', { path: { project_uuid: projectUuid }, file });
  const { success_count, imported_findings } = data;
  if (success_count !== rows.length)
    throw new CommandError(`Of ${rows.length} good rows, ${success_count} were imported.`);
  return imported_findings.flatMap(({ uuid }) => uuid ?? []);
}
