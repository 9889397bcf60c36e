import { type Caller, STAFF } from '../../shared/access/caller.ts';
import { audienceOf, mayWrite } from '../../shared/access/policy.ts';
import type { FindingTarget } from '../../shared/access/targets.ts';
import { recordOf } from '../../shared/domain/collections.ts';
import { adjustedScoreOf } from '../../shared/domain/cvss.ts';
import { type Finding, type FindingSummary, isOpen, UNLISTED_FIELDS } from '../../shared/domain/finding.ts';
import { riskOf } from '../../shared/domain/levels.ts';
import { projectFinder } from '../../shared/domain/locator.ts';
import { entriesOf, type Named, type Names } from '../../shared/domain/names.ts';
import type { Project } from '../../shared/domain/project.ts';
import { asSeenBy } from '../../shared/domain/staff-only.ts';
import { isStaff } from '../../shared/domain/user.ts';
import { visiblePredecessors } from '../../shared/http/scope.ts';
import { visibleFinding } from '../../shared/http/targets/work.ts';

const NO_TEXT = recordOf(UNLISTED_FIELDS, () => undefined);

/** The way to show findings of these projects, once they are as the caller may see them. */
export async function viewOf(caller: Caller, names: Names, projects: Project[]) {
  const predecessors = await visiblePredecessors(caller, projects);
  const projectOf = projectFinder(projects);
  const canWrite = mayWrite(caller, STAFF);
  const asNamedNow = <Who extends Named>(who: Who) => names.renamed[who.id] ?? who;

  /** The output schema drops what is only stored. Node 20 copies far faster if an object does not start with a spread. */
  async function shown<Stored extends FindingSummary, Text extends object>(finding: Stored, text: Text) {
    const { assignee, reviewer, review_requester, acceptance, previous_uuid } = finding;
    const project = projectOf(finding);
    return {
      risk: riskOf(finding),
      ...finding,
      ...text,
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

  const item = (finding: FindingSummary) => shown(finding, NO_TEXT);

  function details(finding: Finding) {
    const template_id = isStaff(caller) ? (finding.template?.id ?? null) : null;
    return shown(finding, {
      affected_hosts: finding.affected_hosts.map((host, index) => ({ id: index + 1, ...host })),
      categories: entriesOf(names.categories, finding.categories),
      template_id,
      vulnerability_id: template_id,
      project_type_id: projectOf(finding).type_id,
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
