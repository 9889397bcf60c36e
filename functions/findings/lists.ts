import { visibleStatuses } from '../../shared/access/policy.ts';
import { findingRoutes as routes } from '../../shared/contract/findings.ts';
import { mapped } from '../../shared/domain/collections.ts';
import { pageOf } from '../../shared/domain/paging.ts';
import { statsOf } from '../../shared/domain/tally.ts';
import { handle } from '../../shared/http/handler.ts';
import { visibleProjects } from '../../shared/http/scope.ts';
import { queryFindings } from '../../shared/store/findings/query.ts';
import { loadNames } from '../../shared/store/names.ts';
import { askedFor } from './filter.ts';
import { viewOf } from './view.ts';

export const listFindings = handle(routes.listFindings, {
  async run({ caller, query, now }) {
    const [scope, names] = await Promise.all([visibleProjects(caller, query), loadNames()]);
    const projects = scope.map(({ project }) => project);
    const [found, view] = await Promise.all([
      queryFindings({ scope, ...askedFor(caller, query, now), order: 'newest', page: pageOf(query) }),
      viewOf(caller, names, projects),
    ]);
    const data = mapped(found.summaries(), view.item);
    return { data, ...found.totals };
  },
});

export const listProjectFindings = handle(routes.listProjectFindings, {
  async run({ caller, target, query, now }) {
    const { project, tally } = target;
    const view = await viewOf(caller, target.names, [project]);
    const found = await queryFindings({
      scope: [{ project, tally }],
      ...askedFor(caller, query, now),
      page: pageOf(query),
    });

    const data = query.include ? mapped(found.details(), view.details) : mapped(found.summaries(), view.item);
    return { data, ...found.totals, stats: statsOf(tally, visibleStatuses(caller)) };
  },
});
