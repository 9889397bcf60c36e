import type { FindingTarget } from '../../shared/access/targets.ts';
import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { requireAny } from '../../shared/contract/validation.ts';
import { scoreAfter } from '../../shared/domain/cvss.ts';
import { throwIfAny } from '../../shared/domain/failure.ts';
import { assertFits, type Finding, type FindingContent } from '../../shared/domain/finding.ts';
import { unknownEntries } from '../../shared/domain/names.ts';
import { type Acting, handle } from '../../shared/http/handler.ts';
import { saveFinding } from '../../shared/store/findings/save.ts';
import { rulesOf } from '../../shared/store/findings/step.ts';
import { assignmentOf } from './staff.ts';
import { findingAnswer, repeatFinding } from './view.ts';

type Edit = Acting<FindingTarget>;

async function save({ caller, actor, target, now }: Edit, changes: Partial<Finding>) {
  const step = await rulesOf(target.project, caller.type, now).change(target.finding, changes);
  await saveFinding(actor, target.project, step);
  return findingAnswer(caller, target, step.after);
}

async function edit(context: Edit & { body: Partial<FindingContent> }, along: Partial<Finding> = {}) {
  const { target, body } = context;
  assertFits({ ...target.finding, ...body });
  return save(context, { ...body, ...along, cvss_score: await scoreAfter(target.finding, body) });
}

export const updateFinding = handle(routes.updateFinding, {
  async check({ target, body }) {
    const { errors, changes } = await assignmentOf(target.project, target.finding, body.assignee_id);
    throwIfAny({ ...unknownEntries(target.names, body), ...errors });
    return changes;
  },

  run: edit,
});

export const updateRemediation = handle(routes.updateRemediation, {
  run(context) {
    requireAny(routes.updateRemediation.body, context.body);
    return edit(context);
  },
});

export const deleteFinding = handle(routes.deleteFinding, {
  async run(context) {
    const { actor, target, query, now } = context;
    if (!query.purge) {
      await save(context, { deleted_at: now });
      return {};
    }
    // Loaded here, since it brings the S3 client with it.
    const { eraseFinding } = await import('../../shared/store/erasure.ts');
    await eraseFinding(actor, target.project, target.finding, now);
    return { message: 'Finding erased successfully.' };
  },
});

export const restoreFinding = handle(routes.restoreFinding, {
  run: (context) => save(context, { deleted_at: null }),
  repeat: repeatFinding,
});
