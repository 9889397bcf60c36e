import type { Caller } from '../../shared/access/caller.ts';
import { groupBy } from '../../shared/domain/collections.ts';
import { isAttached } from '../../shared/domain/evidence.ts';
import { type Finding, RELEASED_STATUSES } from '../../shared/domain/finding.ts';
import type { Project } from '../../shared/domain/project.ts';
import { countMatching } from '../../shared/domain/tally.ts';
import { etagOf } from '../../shared/http/etag.ts';
import { otherClientNames } from '../../shared/http/scope.ts';
import { edited } from '../../shared/markdown/edits.ts';
import { checkerFor, type Problem } from '../../shared/release-check/checker.ts';
import { secretsIn } from '../../shared/release-check/secrets.ts';
import { findClient } from '../../shared/store/clients.ts';
import { evidenceOfProject } from '../../shared/store/findings/evidence.ts';
import { queryFindings } from '../../shared/store/findings/query.ts';
import { evidenceOfNarrative, loadSections } from '../../shared/store/narrative.ts';
import { loadProjectText, loadTally } from '../../shared/store/projects.ts';
import { loadSettings } from '../../shared/store/settings.ts';

/** The list is often printed into a pipeline's log. */
const named = (finding: Finding) => ({ ...finding, title: edited(finding.title, secretsIn(finding.title)) });

function itemsOf(problems: Problem[], finding: Finding | null, { version }: Finding | Project) {
  return problems.map(({ edits, ...problem }) => ({
    ...problem,
    finding: finding && named(finding),
    fix: edits ? { etag: etagOf(version), edits } : null,
  }));
}

function draftsLeftOut(drafts: number): Problem[] {
  const subject = drafts === 1 ? 'One finding is a draft' : `${drafts} findings are drafts`;
  const message = `${subject}, which no published report holds.`;
  return drafts > 0 ? [{ kind: 'drafts_left_out', field: 'status', message }] : [];
}

/** The narrative's problems, then each finding's, in the project's order. Findings are read as they are needed. */
export async function* releaseCheck(caller: Caller, project: Project) {
  const [text, sections, pictures, evidence, tally, settings, client, otherClients, found] = await Promise.all([
    loadProjectText(project),
    loadSections(project),
    evidenceOfNarrative(project),
    evidenceOfProject(project),
    loadTally(project),
    loadSettings(),
    project.client_id === null ? undefined : findClient(project.client_id),
    otherClientNames(caller, project),
    queryFindings({ scope: [{ project }], audience: 'staff', filter: { statuses: RELEASED_STATUSES } }),
  ]);
  const names = { client: client?.company_name ?? null, project: project.name, firm: settings.firm_name };
  const { inNarrative, inFinding } = checkerFor({ names, scope: text.scope, otherClients });
  const evidenceByFinding = groupBy(evidence, ({ finding_number }) => finding_number);

  yield* itemsOf(inNarrative({ ...text, sections }, pictures), null, project);
  for await (const finding of found.details()) {
    const own = evidenceByFinding.get(finding.number)?.filter((piece) => isAttached(piece, finding)) ?? [];
    yield* itemsOf(inFinding(finding, own), finding, finding);
  }
  yield* itemsOf(draftsLeftOut(countMatching(tally, { statuses: ['draft'] })), null, project);
}
