import pMap from 'p-map';
import type { Caller } from '../../shared/access/caller.ts';
import type { FindingTarget } from '../../shared/access/targets.ts';
import { attachmentRoutes as routes } from '../../shared/contract/attachments.ts';
import { chunksOf } from '../../shared/domain/collections.ts';
import { conflict } from '../../shared/domain/failure.ts';
import { linkTo } from '../../shared/domain/mailed-tokens.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import { STAGE_AFTER_VERDICT } from '../../shared/domain/retest.ts';
import { nextVersion, revise } from '../../shared/domain/versioned.ts';
import { handle } from '../../shared/http/handler.ts';
import { visibleFindings } from '../../shared/http/scope.ts';
import { orNotFound } from '../../shared/http/targets/lookup.ts';
import { retestMail } from '../../shared/mail/messages.ts';
import { sendMail } from '../../shared/mail/send.ts';
import { bestEffort } from '../../shared/runtime/log.ts';
import {
  allOpenRetests,
  closeRetest,
  findRetest,
  hasOpenRetest,
  openRetest,
  retestsOfFinding,
  withRetests,
} from '../../shared/store/findings/retests.ts';
import { reserveIds } from '../../shared/store/ids.ts';
import { findTesters, usersOf, withAuthor, withAuthors } from '../../shared/store/users.ts';

export const listRetests = handle(routes.listRetests, {
  run: async ({ target, query }) => withAuthors(await retestsOfFinding(target.finding, pageOf(query))),
});

const FINDINGS_AT_ONCE = 100;

/** Of each finding only the title is kept, so the queue is small however long their descriptions are. */
async function visibleOpenRetests(caller: Caller) {
  const visible = [];
  for (const open of chunksOf(await allOpenRetests(), FINDINGS_AT_ONCE)) {
    const uuids = open.map(({ finding_uuid }) => finding_uuid);
    const found = new Map((await visibleFindings(caller, uuids)).map((one) => [one.finding.uuid, one]));
    for (const entry of open) {
      const { project, finding } = found.get(entry.finding_uuid) ?? {};
      if (project && finding)
        visible.push({ ...entry, project, finding: { uuid: finding.uuid, title: finding.title } });
    }
  }
  return visible;
}

export const listOpenRetests = handle(routes.listOpenRetests, {
  async run({ caller, query }) {
    const { data, ...totals } = paginate(await visibleOpenRetests(caller), pageOf(query));
    return withAuthors({ data: withRetests(data), ...totals });
  },
});

async function mailTestersAndManagers(
  asker: Caller,
  { project, finding }: FindingTarget,
  publicUrl: string,
): Promise<void> {
  const [testers, team] = await Promise.all([
    findTesters(project),
    project.team_id ? usersOf(`team/${project.team_id}`) : [],
  ]);
  const link = linkTo(publicUrl, 'findings', finding.uuid);
  const about = { number: finding.number, project: project.name };
  const readers = [...testers, ...team.filter(({ type }) => type === 'manager')];
  await pMap(readers, ({ name, email }) => sendMail(email, retestMail(name, asker.name, about, link)), {
    concurrency: 4,
  });
}

export const requestRetest = handle(routes.requestRetest, {
  async run({ request, caller, actor, target, body, now }) {
    if (await hasOpenRetest(target.finding)) throw conflict('A retest of this finding is already open.');
    const unanswered = { verdict: null, verdict_note: null, answered_at: null };
    const retest = {
      id: await reserveIds('retest'),
      version: 1,
      ...body,
      ...unanswered,
      user_id: caller.id,
      created_at: now,
    };
    await openRetest(actor, target, retest);
    await bestEffort('mail a retest request', mailTestersAndManagers(caller, target, request.publicUrl));
    return { data: { ...retest, user: caller } };
  },

  async repeat({ caller, target }, id) {
    return { data: { ...orNotFound('Retest', await findRetest(target.finding, Number(id))), user: caller } };
  },
});

export const answerRetest = handle(routes.answerRetest, {
  async run({ actor, target: { project, finding, retest }, body: { verdict, note }, now }) {
    if (retest.verdict !== null) throw conflict('This retest has already been answered.');
    const answered = nextVersion(retest, { verdict, verdict_note: note, answered_at: now });
    const data = await withAuthor(answered);
    const after = revise(finding, { remediation_stage: STAGE_AFTER_VERDICT[verdict] }, now);
    await closeRetest(actor, project, { before: finding, after }, answered);
    return { data };
  },
});
