import { visibleStatuses } from '../../shared/access/policy.ts';
import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { mapped } from '../../shared/domain/collections.ts';
import { projectFinder } from '../../shared/domain/locator.ts';
import { pageOf } from '../../shared/domain/paging.ts';
import { statsOf } from '../../shared/domain/tally.ts';
import { handle } from '../../shared/http/handler.ts';
import { visibleProjects } from '../../shared/http/scope.ts';
import { queryFindings } from '../../shared/store/findings/query.ts';
import { loadNames } from '../../shared/store/names.ts';
import { loadTally } from '../../shared/store/projects.ts';
import { filterOf } from './filter.ts';
import { detailsOf, itemOf } from './view.ts';

export const listFindings = handle(routes.listFindings, {
  async run({ caller, query, now }) {
    const [scope, names] = await Promise.all([visibleProjects(caller, query), loadNames()]);
    const filter = filterOf(caller, query, now);
    const found = await queryFindings({ scope, filter, order: 'newest', page: pageOf(query) });

    const projectOf = projectFinder(scope.map(({ project }) => project));
    const data = mapped(found.summaries(), (one) => itemOf(caller, { project: projectOf(one), names }, one));
    return { data, ...found.totals };
  },
});

export const listProjectFindings = handle(routes.listProjectFindings, {
  async run({ caller, target, query, now }) {
    const { project } = target;
    const tally = await loadTally(project);
    const filter = filterOf(caller, query, now);
    const found = await queryFindings({ scope: [{ project, tally }], filter, page: pageOf(query) });

    const data = query.include
      ? mapped(found.details(), (finding) => detailsOf(caller, target, finding))
      : mapped(found.summaries(), (finding) => itemOf(caller, target, finding));
    return { data, ...found.totals, stats: statsOf(tally, visibleStatuses(caller)) };
  },
});
