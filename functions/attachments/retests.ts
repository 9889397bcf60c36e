import type { Caller } from '../../shared/access/caller.ts';
import { attachmentRoutes as routes } from '../../shared/contract/attachments.ts';
import { chunksOf, collect } from '../../shared/domain/collections.ts';
import { conflict } from '../../shared/domain/failure.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import { type Retest, STAGE_AFTER_VERDICT } from '../../shared/domain/retest.ts';
import { nextVersion } from '../../shared/domain/versioned.ts';
import { handle } from '../../shared/http/handler.ts';
import { visibleFindings, visibleProjects } from '../../shared/http/scope.ts';
import { orNotFound } from '../../shared/http/targets/lookup.ts';
import {
  allOpenRetests,
  answeredRetests,
  closeRetest,
  findRetest,
  hasOpenRetest,
  openRetest,
  type RetestPlace,
  retestsOfFinding,
  withRetests,
} from '../../shared/store/findings/retests.ts';
import { rulesOf } from '../../shared/store/findings/step.ts';
import { reserveIds } from '../../shared/store/ids.ts';
import { withAnswerers, withAuthors } from '../../shared/store/users.ts';

export const listRetests = handle(routes.listRetests, {
  run: async ({ target, query }) => withAnswerers(withAuthors(await retestsOfFinding(target.finding, pageOf(query)))),
});

async function retestAnswer(retest: Retest) {
  const [data] = await collect(withAnswerers(withAuthors({ data: [retest] })).data);
  return { data: orNotFound('Retest', data) };
}

const FINDINGS_AT_ONCE = 100;

/** Of each finding only the title is kept, so the queue is small however long their descriptions are. */
async function onVisibleFindings(caller: Caller, retests: RetestPlace[]) {
  const visible = [];
  for (const group of chunksOf(retests, FINDINGS_AT_ONCE)) {
    const uuids = group.map(({ finding_uuid }) => finding_uuid);
    const found = new Map((await visibleFindings(caller, uuids)).map((one) => [one.finding.uuid, one]));
    for (const entry of group) {
      const { project, finding } = found.get(entry.finding_uuid) ?? {};
      if (project && finding)
        visible.push({ ...entry, project, finding: { uuid: finding.uuid, title: finding.title } });
    }
  }
  return visible;
}

export const listOpenRetests = handle(routes.listOpenRetests, {
  async run({ caller, query }) {
    const retests = query.answered
      ? await answeredRetests((await visibleProjects(caller)).map(({ project }) => project))
      : await allOpenRetests();
    const { data, ...totals } = paginate(await onVisibleFindings(caller, retests), pageOf(query));
    return withAnswerers(withAuthors({ data: withRetests(data), ...totals }));
  },
});

export const requestRetest = handle(routes.requestRetest, {
  async run({ caller, actor, target, body, now }) {
    if (await hasOpenRetest(target.finding)) throw conflict('A retest of this finding is already open.');
    const unanswered = { verdict: null, verdict_note: null, answered_at: null, answerer_id: null };
    const retest = {
      id: await reserveIds('retest'),
      version: 1,
      ...body,
      ...unanswered,
      user_id: caller.id,
      created_at: now,
    };
    await openRetest(actor, target, retest);
    return { data: { ...retest, user: caller, answered_by: null } };
  },

  repeat: async ({ target }, id) => retestAnswer(orNotFound('Retest', await findRetest(target.finding, Number(id)))),
});

export const answerRetest = handle(routes.answerRetest, {
  async run({ caller, actor, target: { project, finding, retest }, body: { verdict, note }, now }) {
    if (retest.verdict !== null) throw conflict('This retest has already been answered.');
    const answered = nextVersion(retest, { verdict, verdict_note: note, answered_at: now, answerer_id: caller.id });
    const answer = await retestAnswer(answered);
    const changes = { remediation_stage: STAGE_AFTER_VERDICT[verdict] };
    await closeRetest(actor, project, await rulesOf(project, caller.type, now).change(finding, changes), answered);
    return answer;
  },
});
