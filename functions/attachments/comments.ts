import { seesComment } from '../../shared/access/policy.ts';
import { attachmentRoutes as routes } from '../../shared/contract/attachments.ts';
import { pageOf } from '../../shared/domain/paging.ts';
import { isStaff } from '../../shared/domain/user.ts';
import { handle } from '../../shared/http/handler.ts';
import { orNotFound } from '../../shared/http/targets/lookup.ts';
import { addComment, commentsOfFinding, findComment } from '../../shared/store/findings/comments.ts';
import { reserveIds } from '../../shared/store/ids.ts';
import { withAuthors } from '../../shared/store/users.ts';

export const listComments = handle(routes.listComments, {
  async run({ caller, target, query }) {
    const sees = (comment: { internal: boolean }) => seesComment(caller, comment);
    return withAuthors(await commentsOfFinding(target.finding, sees, pageOf(query)));
  },
});

export const createComment = handle(routes.createComment, {
  async run({ caller, actor, target, body, now }) {
    const comment = {
      id: await reserveIds('comment'),
      version: 1,
      body: body.body,
      internal: body.internal && isStaff(caller),
      user_id: caller.id,
      created_at: now,
    };
    await addComment(actor, target, comment);
    return { data: { ...comment, user: caller } };
  },

  async repeat({ caller, target }, id) {
    return { data: { ...orNotFound('Comment', await findComment(target.finding, Number(id))), user: caller } };
  },
});
