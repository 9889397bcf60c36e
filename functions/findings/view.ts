import { type Caller, STAFF } from '../../shared/access/caller.ts';
import { audienceOf, mayWrite } from '../../shared/access/policy.ts';
import type { FindingTarget } from '../../shared/access/targets.ts';
import { pick } from '../../shared/domain/collections.ts';
import { adjustedScoreOf } from '../../shared/domain/cvss.ts';
import { type Finding, type FindingSummary, isOpen } from '../../shared/domain/finding.ts';
import { fieldsWith } from '../../shared/domain/finding-fields.ts';
import { riskOf } from '../../shared/domain/levels.ts';
import { projectFinder } from '../../shared/domain/locator.ts';
import { entriesOf, type Named, type Names } from '../../shared/domain/names.ts';
import type { Project } from '../../shared/domain/project.ts';
import { asSeenBy } from '../../shared/domain/staff-only.ts';
import { isStaff } from '../../shared/domain/user.ts';
import { visiblePredecessors } from '../../shared/http/scope.ts';
import { visibleFinding } from '../../shared/http/targets/work.ts';

const AS_STORED = [
  ...fieldsWith('listed'),
  ...(['id', 'uuid', 'number', 'order', 'review_state'] as const),
  ...(['created_at', 'updated_at', 'released_at', 'fixed_at', 'deleted_at'] as const),
];

/** The way to show findings of these projects, once they are as the caller may see them. */
export async function viewOf(caller: Caller, names: Names, projects: Project[]) {
  const predecessors = await visiblePredecessors(caller, projects);
  const projectOf = projectFinder(projects);
  const canWrite = mayWrite(caller, STAFF);
  const asNamedNow = <Who extends Named>(who: Who) => names.renamed[who.id] ?? who;

  /** What is not shown as it is stored. */
  async function workedOut(finding: FindingSummary) {
    const { assignee, reviewer, review_requester, acceptance, previous_uuid } = finding;
    const project = projectOf(finding);
    return {
      risk: riskOf(finding),
      is_open: isOpen(finding),
      cvss_adjusted_score: await adjustedScoreOf(finding.cvss),
      project,
      user: asNamedNow(finding.author),
      assignee: assignee && asNamedNow(assignee),
      reviewer: reviewer && asNamedNow(reviewer),
      review_requester: review_requester && asNamedNow(review_requester),
      acceptance: acceptance && { ...acceptance, user: asNamedNow(acceptance.user) },
      previous_finding: previous_uuid && predecessors.has(project.uuid) ? { uuid: previous_uuid } : null,
      vulnerability: isStaff(caller) ? finding.template : null,
      can_update: canWrite,
      can_delete: canWrite,
    };
  }

  const item = async (finding: FindingSummary) => Object.assign(await workedOut(finding), pick(finding, AS_STORED));

  async function details(finding: Finding) {
    const listed = await workedOut(finding);
    return Object.assign({}, finding, listed, {
      affected_hosts: finding.affected_hosts.map((host, index) => ({ id: index + 1, ...host })),
      categories: entriesOf(names.categories, finding.categories),
      template_id: listed.vulnerability?.id ?? null,
      vulnerability_id: listed.vulnerability?.id ?? null,
      project_type_id: listed.project.type_id,
    });
  }

  return { item, details };
}

export async function findingAnswer(caller: Caller, target: FindingTarget, stored = target.finding) {
  const finding = asSeenBy(audienceOf(caller), stored);
  const view = await viewOf(caller, target.names, [target.project]);
  return { data: await view.details(finding), version: finding.version };
}

/** Answers the repeat of a request with the finding as it is now. */
export const repeatFinding = async ({ caller }: { caller: Caller }, uuid: string) =>
  findingAnswer(caller, await visibleFinding(caller, uuid));
