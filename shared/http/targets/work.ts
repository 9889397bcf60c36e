import type { Caller } from '../../access/caller.ts';
import { seesComment, seesFinding, seesProject, seesReport } from '../../access/policy.ts';
import type { FindingTarget, ProjectTarget } from '../../access/targets.ts';
import { flag } from '../../contract/input.ts';
import { isRestorable } from '../../domain/finding.ts';
import { parseUuid } from '../../domain/locator.ts';
import { isStaff } from '../../domain/user.ts';
import { isLive } from '../../domain/versioned.ts';
import { findComment } from '../../store/findings/comments.ts';
import { findEvidence } from '../../store/findings/evidence.ts';
import { findFinding } from '../../store/findings/find.ts';
import { findRetest } from '../../store/findings/retests.ts';
import { findNarrativeEvidence } from '../../store/narrative.ts';
import { findCountedProject, findProject } from '../../store/projects.ts';
import { findReport } from '../../store/reports.ts';
import { findAuthor, findUser, signed } from '../../store/users.ts';
import { byId, type Lookup, orNotFound } from './lookup.ts';

// Projects, and all that is in them.

async function loadProject(caller: Caller, text: string | undefined, accept: (found: ProjectTarget) => boolean) {
  const uuid = parseUuid(text);
  const found = uuid ? await findProject(uuid) : undefined;
  return orNotFound('Project', found, (target) => seesProject(caller, target.project) && accept(target));
}

async function loadFinding(caller: Caller, text: string | undefined, accept: (found: FindingTarget) => boolean) {
  const uuid = parseUuid(text);
  const found = uuid ? await findFinding(uuid) : undefined;
  return orNotFound(
    'Finding',
    found,
    (target) => seesFinding(caller, target.project, target.finding) && accept(target),
  );
}

export const visibleProject = (caller: Caller, uuid: string | undefined): Promise<ProjectTarget> =>
  loadProject(caller, uuid, ({ project }) => isLive(project));

export const visibleFinding = (caller: Caller, uuid: string | undefined): Promise<FindingTarget> =>
  loadFinding(caller, uuid, ({ project, finding }) => isLive(project) && isLive(finding));

const project = ({ caller, params }: Lookup) => visibleProject(caller, params.project_uuid);
const finding = ({ caller, params }: Lookup) => visibleFinding(caller, params.finding_uuid);

export const WORK_TARGETS = {
  project,
  finding,

  async countedProject({ caller, params }: Lookup) {
    const uuid = parseUuid(params.project_uuid);
    const found = uuid ? await findCountedProject(uuid) : undefined;
    return orNotFound('Project', found, ({ project }) => seesProject(caller, project) && isLive(project));
  },

  projectEvenIfDeleted: ({ caller, params }: Lookup) => loadProject(caller, params.project_uuid, () => true),

  restorableFinding: ({ caller, params, now }: Lookup) =>
    loadFinding(caller, params.finding_uuid, (found) => isLive(found.project) && isRestorable(found.finding, now)),

  deletableFinding: (lookup: Lookup) =>
    flag.safeParse(lookup.query.purge).data
      ? loadFinding(lookup.caller, lookup.params.finding_uuid, () => true)
      : finding(lookup),

  async projectMember(lookup: Lookup) {
    const target = await project(lookup);
    return { ...target, user: orNotFound('User', await byId(lookup.params.user_id, findUser)) };
  },

  async report(lookup: Lookup) {
    const target = await project(lookup);
    const report = await byId(lookup.params.report_id, (id) => findReport(target.project, id));
    return { ...target, report: orNotFound('Report', report, (found) => seesReport(lookup.caller, found)) };
  },

  async projectEvidence(lookup: Lookup) {
    const target = await project(lookup);
    const evidence = await byId(lookup.params.evidence_id, (id) => findNarrativeEvidence(target.project, id));
    return { ...target, evidence: orNotFound('Evidence', evidence) };
  },

  async evidence(lookup: Lookup) {
    const target = await finding(lookup);
    const evidence = await byId(lookup.params.evidence_id, (id) => findEvidence(target.finding, id));
    return { ...target, evidence: orNotFound('Evidence', evidence) };
  },

  async comment(lookup: Lookup) {
    const target = await finding(lookup);
    const found = await byId(lookup.params.comment_id, (id) => findComment(target.finding, id));
    const comment = orNotFound('Comment', found, (one) => seesComment(lookup.caller, one));
    const author = await findAuthor(comment);
    return { ...target, comment: signed(comment, author), isByStaff: author !== undefined && isStaff(author) };
  },

  async retest(lookup: Lookup) {
    const target = await finding(lookup);
    const retest = await byId(lookup.params.retest_id, (id) => findRetest(target.finding, id));
    return { ...target, retest: orNotFound('Retest', retest) };
  },
};
