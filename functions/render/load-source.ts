import pMap from 'p-map';
import { groupBy } from '../../shared/domain/collections.ts';
import { isAttached } from '../../shared/domain/evidence.ts';
import { invalid } from '../../shared/domain/failure.ts';
import { FINDING_STATUSES, type Finding, RELEASED_STATUSES } from '../../shared/domain/finding.ts';
import { inDigits } from '../../shared/domain/limits.ts';
import { entriesOf, entryOf } from '../../shared/domain/names.ts';
import type { Project } from '../../shared/domain/project.ts';
import { jsonBytes } from '../../shared/domain/text.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { readObject } from '../../shared/files/bucket.ts';
import type { ReportTask } from '../../shared/jobs/tasks.ts';
import { findClient } from '../../shared/store/clients.ts';
import { evidenceOfProject } from '../../shared/store/findings/evidence.ts';
import { queryFindings } from '../../shared/store/findings/query.ts';
import { loadNames } from '../../shared/store/names.ts';
import { loadProjectText } from '../../shared/store/projects.ts';
import { REPORT_LIMITS, type ReportSource } from './report-source.ts';

function refusePast(limit: keyof typeof REPORT_LIMITS, amount: number, what: string): void {
  if (amount > REPORT_LIMITS[limit]) {
    throw invalid('project', `A report must not hold more than ${inDigits(REPORT_LIMITS[limit])} ${what}.`);
  }
}

async function loadFindings({ project, includeDrafts }: ReportTask): Promise<Finding[]> {
  const statuses = includeDrafts ? FINDING_STATUSES : RELEASED_STATUSES;
  const found = await queryFindings({ scope: [{ project }], audience: 'client', filter: { statuses } });
  const findings: Finding[] = [];
  let bytes = 0;
  for await (const finding of found.details()) {
    findings.push(finding);
    bytes += jsonBytes(finding);
    refusePast('findings', findings.length, 'findings');
    refusePast('textBytes', bytes, 'bytes of text');
  }
  return findings;
}

async function loadImages(project: Project, findings: Finding[]) {
  const byNumber = new Map(findings.map((finding) => [finding.number, finding]));
  const images = (await evidenceOfProject(project)).filter((one) => {
    const finding = byNumber.get(one.finding_number);
    return one.is_image && finding && isAttached(one, finding);
  });
  refusePast(
    'imageBytes',
    images.reduce((bytes, { size }) => bytes + size, 0),
    'bytes of images',
  );
  const loaded = await pMap(images, async (image) => ({ ...image, bytes: await readObject(image.object) }), {
    concurrency: 8,
  });
  return groupBy(loaded, (image) => image.finding_number);
}

/** Stops as soon as the report is known to be too large. */
export async function loadReportSource(task: ReportTask): Promise<ReportSource> {
  const { project } = task;
  const [findings, text, names, client] = await Promise.all([
    loadFindings(task),
    loadProjectText(project),
    loadNames(),
    project.client_id === null ? undefined : findClient(project.client_id),
  ]);
  const images = await loadImages(project, findings);
  return {
    project: { ...project, ...text, type: entryOf(names.project_types, project.type_id)?.name ?? '' },
    client: client ? { name: client.company_name } : null,
    date: dayOf(new Date().toISOString()),
    includesDrafts: task.includeDrafts,
    findings: findings.map((finding) => ({
      ...finding,
      category_names: entriesOf(names.categories, finding.categories).map(({ name }) => name),
      evidence: images.get(finding.number) ?? [],
    })),
  };
}
