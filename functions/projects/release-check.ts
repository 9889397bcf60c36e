import { projectRoutes as routes } from '../../shared/contract/projects.ts';
import { pageOf, paginateStream } from '../../shared/domain/paging.ts';
import { handle } from '../../shared/http/handler.ts';

export const getReleaseCheck = handle(routes.getReleaseCheck, {
  async run({ caller, target, query }) {
    // Loaded here, since it brings the Markdown parser and the patterns of keys with it.
    const { releaseCheck } = await import('./release-problems.ts');
    const [problems, page] = [releaseCheck(caller, target.project), pageOf(query)];
    return page ? paginateStream(problems, page) : { data: problems };
  },
});
