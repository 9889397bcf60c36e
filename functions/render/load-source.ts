import { groupBy } from '../../shared/domain/collections.ts';
import { type EvidenceFile, isAttached } from '../../shared/domain/evidence.ts';
import { invalid } from '../../shared/domain/failure.ts';
import { FINDING_STATUSES, type Finding, isReleased, RELEASED_STATUSES } from '../../shared/domain/finding.ts';
import { inDigits } from '../../shared/domain/limits.ts';
import { entriesOf, entryOf } from '../../shared/domain/names.ts';
import type { Project } from '../../shared/domain/project.ts';
import { byteLength, jsonBytes } from '../../shared/domain/text.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { readObject } from '../../shared/files/bucket.ts';
import { findClient } from '../../shared/store/clients.ts';
import { evidenceOfProject } from '../../shared/store/findings/evidence.ts';
import { queryFindings } from '../../shared/store/findings/query.ts';
import { answeredRetests, withRetests } from '../../shared/store/findings/retests.ts';
import { loadNames } from '../../shared/store/names.ts';
import { evidenceOfNarrative, loadSections } from '../../shared/store/narrative.ts';
import { loadProjectText } from '../../shared/store/projects.ts';
import { loadBranding } from '../../shared/store/settings.ts';
import { findTesters, withAnswerers } from '../../shared/store/users.ts';
import type { ReportTask } from '../../shared/tasks/tasks.ts';
import {
  type Firm,
  REPORT_LIMITS,
  type ReportEvidence,
  type ReportRetest,
  type ReportSource,
} from './report-source.ts';

function refusePast(limit: keyof typeof REPORT_LIMITS, amount: number, what: string): void {
  if (amount > REPORT_LIMITS[limit]) {
    throw invalid('project', `A report must not hold more than ${inDigits(REPORT_LIMITS[limit])} ${what}.`);
  }
}

async function loadFindings({ project, options, findingUuids }: ReportTask) {
  const statuses = options.include_drafts ? FINDING_STATUSES : RELEASED_STATUSES;
  const found = await queryFindings({ scope: [{ project }], audience: 'client', filter: { statuses } });
  const awaited = findingUuids && new Set(findingUuids);
  const findings: Finding[] = [];
  let isSelection = false;
  let bytes = 0;
  for await (const finding of found.details()) {
    if (awaited && !awaited.delete(finding.uuid)) {
      isSelection ||= isReleased(finding);
      continue;
    }
    findings.push(finding);
    bytes += jsonBytes(finding);
    refusePast('findings', findings.length, 'findings');
    refusePast('textBytes', bytes, 'bytes of text');
  }
  const [unknown] = awaited ?? [];
  if (unknown) {
    const unlessDraft = options.include_drafts ? '' : ', or is a draft and include_drafts is not set';
    throw invalid('finding_uuids', `The finding ${unknown} is not in this project${unlessDraft}.`);
  }
  return { findings, isSelection };
}

async function loadRetests(project: Project, findings: Finding[]): Promise<Map<string, ReportRetest[]>> {
  const retests = new Map(findings.map(({ uuid }): [string, ReportRetest[]] => [uuid, []]));
  const places = (await answeredRetests([project])).filter(({ finding_uuid }) => retests.has(finding_uuid));
  let bytes = 0;
  for await (const retest of withAnswerers({ data: withRetests(places.toReversed()) }).data) {
    const { finding_uuid, verdict, verdict_note: note, answered_at, created_at, answered_by } = retest;
    bytes += byteLength(note ?? '');
    refusePast('textBytes', bytes, 'bytes of notes on retests');
    const date = dayOf(answered_at ?? created_at);
    if (verdict) retests.get(finding_uuid)?.push({ date, verdict, note, tester: answered_by?.name ?? null });
  }
  return retests;
}

const readable = (file: EvidenceFile): ReportEvidence => ({ ...file, read: () => readObject(file.object) });

export async function loadFirm(): Promise<Firm> {
  const { settings, logo } = await loadBranding();
  return { ...settings, logo: logo ? await readObject(logo.object) : null };
}

/** Stops as soon as the report is known to be too large. */
export async function loadReportSource(task: ReportTask): Promise<ReportSource> {
  const { project, options, author } = task;
  const [{ findings, isSelection }, firm, text, sections, evidence, ofFindings, names, testers, client] =
    await Promise.all([
      loadFindings(task),
      loadFirm(),
      loadProjectText(project),
      loadSections(project),
      evidenceOfNarrative(project),
      evidenceOfProject(project),
      loadNames(),
      findTesters(project),
      project.client_id === null ? undefined : findClient(project.client_id),
    ]);
  const retests = await loadRetests(project, findings);
  const files = groupBy(ofFindings, (file) => file.finding_number);
  return {
    firm,
    options,
    project: {
      ...project,
      ...text,
      type: entryOf(names.project_types, project.type_id)?.name ?? '',
      testers: testers.map(({ name }) => name),
      sections,
      evidence: evidence.map(readable),
    },
    client: client ? { name: client.company_name, contact: client.contact_person_name } : null,
    author,
    date: dayOf(new Date().toISOString()),
    isSelection,
    findings: findings.map((finding) => ({
      ...finding,
      category_names: entriesOf(names.categories, finding.categories).map(({ name }) => name),
      evidence: (files.get(finding.number) ?? []).filter((file) => isAttached(file, finding)).map(readable),
      retests: retests.get(finding.uuid) ?? [],
    })),
  };
}
