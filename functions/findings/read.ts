import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { pageOf } from '../../shared/domain/paging.ts';
import { handle } from '../../shared/http/handler.ts';
import { historyOfFinding } from '../../shared/store/findings/history.ts';
import { withAuthors } from '../../shared/store/users.ts';
import { findingAnswer } from './view.ts';

export const getFinding = handle(routes.getFinding, {
  run: ({ caller, target }) => findingAnswer(caller, target),
});

export const getFindingHistory = handle(routes.getFindingHistory, {
  async run({ target, query }) {
    return withAuthors(await historyOfFinding(target.finding, pageOf(query)));
  },
});
