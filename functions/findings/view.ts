import { type Caller, STAFF } from '../../shared/access/caller.ts';
import { mayWrite } from '../../shared/access/policy.ts';
import type { FindingTarget, ProjectTarget } from '../../shared/access/targets.ts';
import { pick } from '../../shared/domain/collections.ts';
import type { Finding, FindingSummary } from '../../shared/domain/finding.ts';
import { fieldsWith } from '../../shared/domain/finding-fields.ts';
import { riskOf } from '../../shared/domain/levels.ts';
import { entriesOf } from '../../shared/domain/names.ts';
import { isStaff } from '../../shared/domain/user.ts';

const LISTED_FIELDS = fieldsWith('listed');

export function itemOf(caller: Caller, { project, names }: ProjectTarget, finding: FindingSummary) {
  const canWrite = mayWrite(caller, STAFF);
  return {
    id: finding.id,
    uuid: finding.uuid,
    number: finding.number,
    order: finding.order,
    ...pick(finding, LISTED_FIELDS),
    risk: riskOf(finding),
    project,
    user: names.renamed[finding.author.id] ?? finding.author,
    vulnerability: isStaff(caller) ? finding.template : null,
    can_update: canWrite,
    can_delete: canWrite,
    created_at: finding.created_at,
    updated_at: finding.updated_at,
  };
}

export function detailsOf(caller: Caller, target: ProjectTarget, finding: Finding) {
  const item = itemOf(caller, target, finding);
  return {
    ...finding,
    ...item,
    affected_hosts: finding.affected_hosts.map((host, index) => ({ id: index + 1, ...host })),
    categories: entriesOf(target.names.categories, finding.categories),
    template_id: item.vulnerability?.id ?? null,
    vulnerability_id: item.vulnerability?.id ?? null,
    project_type_id: target.project.type_id,
  };
}

export function findingAnswer(caller: Caller, target: FindingTarget, finding = target.finding) {
  return { data: detailsOf(caller, target, finding), version: finding.version };
}
