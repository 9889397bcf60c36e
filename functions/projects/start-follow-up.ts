import { randomUUID } from 'node:crypto';
import { invalid } from '../../shared/domain/failure.ts';
import { type Finding, RELEASED_STATUSES } from '../../shared/domain/finding.ts';
import { inDigits, LIMITS } from '../../shared/domain/limits.ts';
import { type Project, statusChange } from '../../shared/domain/project.ts';
import { jsonBytes } from '../../shared/domain/text.ts';
import { personOf } from '../../shared/domain/user.ts';
import { firstVersion } from '../../shared/domain/versioned.ts';
import type { Acting } from '../../shared/http/handler.ts';
import { queryFindings } from '../../shared/store/findings/query.ts';
import { saveFollowUp } from '../../shared/store/follow-ups.ts';
import { reserveIds } from '../../shared/store/ids.ts';
import { loadOwners, loadProjectText } from '../../shared/store/projects.ts';
import { findTesters } from '../../shared/store/users.ts';

interface Wanted {
  name: string;
  findings: 'open' | 'all' | 'none';
}

function refusePast(count: number, limit: number, what: string, field = 'findings'): void {
  if (count > limit) throw invalid(field, `A follow-up takes over at most ${inDigits(limit)} ${what}.`);
}

async function chosenFindings(project: Project, which: Wanted['findings']): Promise<Finding[]> {
  if (which === 'none') return [];
  const filter = { statuses: RELEASED_STATUSES, open: which === 'open' || undefined };
  const found = await queryFindings({ scope: [{ project }], audience: 'staff', filter });
  const findings: Finding[] = [];
  let bytes = 0;
  for await (const finding of found.details()) {
    bytes += jsonBytes(finding);
    refusePast(findings.push(finding), LIMITS.followUpFindings, 'findings');
    refusePast(bytes, LIMITS.followUpBytes, 'bytes of findings');
  }
  return findings;
}

/** Starts the next test of a project. A client or team that is gone is not taken along. */
export async function followUp({ caller, actor, now }: Omit<Acting, 'target'>, earlier: Project, wanted: Wanted) {
  const [owners, testers, text, originals] = await Promise.all([
    loadOwners(earlier),
    findTesters(earlier),
    loadProjectText(earlier),
    chosenFindings(earlier, wanted.findings),
  ]);
  refusePast(testers.length, LIMITS.followUpTesters, 'testers', 'project');

  const project: Project = {
    ...earlier,
    ...firstVersion(now),
    ...statusChange(null, 'not_started', now),
    id: await reserveIds('project'),
    uuid: randomUUID(),
    name: wanted.name,
    start_date: null,
    end_date: null,
    client_id: owners.client?.id ?? null,
    team_id: owners.team?.id ?? null,
    member_ids: testers.map(({ id }) => id),
    previous_uuid: earlier.uuid,
  };
  const kept = { ...text, description: null, executive_summary: null };
  return saveFollowUp(actor, { earlier, project, text: kept, owners, originals, author: personOf(caller) });
}
