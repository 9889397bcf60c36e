import { seesComment } from '../../shared/access/policy.ts';
import { attachmentRoutes as routes } from '../../shared/contract/attachments.ts';
import { requireAny } from '../../shared/contract/validation.ts';
import { pageOf } from '../../shared/domain/paging.ts';
import { isStaff } from '../../shared/domain/user.ts';
import { nextVersion } from '../../shared/domain/versioned.ts';
import { handle } from '../../shared/http/handler.ts';
import { orNotFound } from '../../shared/http/targets/lookup.ts';
import {
  commentsOfFinding,
  findComment,
  newComment,
  removeComment,
  saveComment,
} from '../../shared/store/findings/comments.ts';
import { withAuthors } from '../../shared/store/users.ts';

export const listComments = handle(routes.listComments, {
  async run({ caller, target, query }) {
    const sees = (comment: { internal: boolean }) => seesComment(caller, comment);
    return withAuthors(await commentsOfFinding(target.finding, sees, pageOf(query)));
  },
});

export const createComment = handle(routes.createComment, {
  async run({ caller, actor, target, body, now }) {
    const internal = body.internal && isStaff(caller);
    const comment = await newComment({ body: body.body, internal, user_id: caller.id }, now);
    await saveComment(actor, target, comment);
    return { data: { ...comment, user: caller } };
  },

  async repeat({ caller, target }, id) {
    return { data: { ...orNotFound('Comment', await findComment(target.finding, Number(id))), user: caller } };
  },
});

export const updateComment = handle(routes.updateComment, {
  async run({ actor, target, body, now }) {
    requireAny(routes.updateComment.body, body);
    const { user, ...stored } = target.comment;
    const isRewritten = body.body !== undefined && body.body !== stored.body;
    const comment = nextVersion(stored, { ...body, ...(isRewritten && { edited_at: now }) });
    await saveComment(actor, target, comment);
    return { data: { ...comment, user } };
  },
});

export const deleteComment = handle(routes.deleteComment, {
  async run({ actor, target }) {
    await removeComment(actor, target, target.comment);
    return {};
  },
});
