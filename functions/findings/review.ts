import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { invalid, invalidFields } from '../../shared/domain/failure.ts';
import { reviewChanges } from '../../shared/domain/review.ts';
import { handle } from '../../shared/http/handler.ts';
import { newComment, saveWithComment } from '../../shared/store/findings/comments.ts';
import { saveFinding } from '../../shared/store/findings/save.ts';
import { rulesOf } from '../../shared/store/findings/step.ts';
import { findUser } from '../../shared/store/users.ts';
import { isOnProject, notOnProject } from './staff.ts';
import { findingAnswer, repeatFinding } from './view.ts';

export const reviewFinding = handle(routes.reviewFinding, {
  async check({ caller, target, body: { action, reviewer_id } }) {
    if (action !== 'request' || !reviewer_id) return undefined;
    if (reviewer_id === caller.id) throw invalid('reviewer_id', 'The reviewer_id field must be someone else.');
    const reviewer = await findUser(reviewer_id);
    if (!isOnProject(reviewer, target.project)) throw invalidFields(notOnProject('reviewer_id'));
    return reviewer;
  },

  async run({ caller, actor, target, body: { action, note }, now }, reviewer) {
    const { project, finding } = target;
    const changes = reviewChanges(finding, action, caller, reviewer);
    const step = await rulesOf(project, caller.type, now).change(finding, changes);
    const comment = note?.trim() && (await newComment({ body: note, internal: true, user_id: caller.id }, now));
    await (comment ? saveWithComment(actor, project, step, comment) : saveFinding(actor, project, step));
    return findingAnswer(caller, target, step.after);
  },

  repeat: repeatFinding,
});
