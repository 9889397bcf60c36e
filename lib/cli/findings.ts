import { hasStatus } from '../../shared/api-client/api-error.ts';
import type { Item } from '../../shared/api-client/types.ts';
import { LEVELS, type Level, levelOf } from '../../shared/domain/levels.ts';
import { STAGE_LABELS, STATUS_LABELS } from '../../shared/domain/state-names.ts';
import { type Api, connect, findProject } from './api.ts';
import { type FilterFlags, filtersOf } from './finding-filters.ts';
import { counted, type Outcome } from './outcome.ts';
import { whileWaiting } from './progress.ts';

interface FindingsOptions extends FilterFlags {
  project?: string;
  failOn?: Level;
}

type Finding = Item<'listFindings'>;

export async function findings(url: string | undefined, options: FindingsOptions): Promise<Outcome> {
  const { project, failOn } = options;
  const listed = await whileWaiting('Reading the findings', read(connect(url), options));
  const failing = failOn ? listed.filter((finding) => isOpenFrom(failOn, finding)) : [];
  const summary = failOn ? [verdictOn(failing.length, failOn)] : [];
  return {
    result: { findings: listed, total: listed.length, ...(failOn && { failing: failing.map(({ uuid }) => uuid) }) },
    lines: [...tableOf(listed, project === undefined), `${counted(listed.length, 'finding')}.`, ...summary],
    faulty: failing.length > 0,
  };
}

/** In one answer, since between two pages a deletion could move a finding out of sight. */
async function read(api: Api, { project, ...flags }: FindingsOptions): Promise<Finding[]> {
  const query = filtersOf(flags);
  const path = project === undefined ? undefined : { project_uuid: await findProject(api, project) };
  try {
    return (await (path ? api.call('listProjectFindings', { path, query }) : api.call('listFindings', { query }))).data;
  } catch (error) {
    // A stage without streaming gives a long list only in pages.
    if (!hasStatus(error, 413)) throw error;
    const listed = [];
    const pages = path ? api.list('listProjectFindings', { path, query }) : api.list('listFindings', { query });
    for await (const finding of pages) listed.push(finding);
    return listed;
  }
}

/** An instance of an earlier release gives no `is_open`, and that must not let a pipeline through. */
function isOpenFrom(least: Level, { risk, remediation_stage, acceptance }: Finding): boolean {
  return remediation_stage !== 'completed' && !acceptance && LEVELS.indexOf(levelOf(risk)) >= LEVELS.indexOf(least);
}

function verdictOn(count: number, least: Level): string {
  const risk = least === 'critical' ? 'of critical risk' : `of ${least} risk or higher`;
  if (count === 0) return `Passed: no open finding ${risk}.`;
  return `Failed: ${counted(count, 'open finding')} ${risk}. A finding closes when it is fixed, or its risk is accepted.`;
}

/** The title comes last, so that a long one needs no cutting. */
function tableOf(listed: Finding[], showsProject: boolean): string[] {
  if (listed.length === 0) return [];
  const rows = [
    ['Project', 'No.', 'Risk', 'Status', 'Remediation', 'Due', 'Title'],
    ...listed.map((finding) => [
      finding.project.name,
      finding.reference ?? `#${finding.number}`,
      finding.risk,
      STATUS_LABELS[finding.status],
      remediationOf(finding),
      finding.due_date ?? '-',
      finding.title,
    ]),
  ].map((cells) => cells.slice(showsProject ? 0 : 1));
  const widths = rows.reduce<number[]>(
    (most, cells) => cells.map((cell, at) => Math.max(cell.length, most[at] ?? 0)),
    [],
  );
  const padded = (cell: string, at: number, cells: string[]) =>
    at < cells.length - 1 ? cell.padEnd(widths[at] ?? 0) : cell;
  return rows.map((cells) => cells.map(padded).join('  '));
}

function remediationOf({ remediation_stage, acceptance }: Finding): string {
  if (acceptance && remediation_stage !== 'completed') return 'Risk accepted';
  return STAGE_LABELS[remediation_stage ?? 'not_started'];
}
