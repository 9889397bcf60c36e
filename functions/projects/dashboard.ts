import pMap from 'p-map';
import { projectRoutes as routes } from '../../shared/contract/projects.ts';
import { groupBy, isPresent } from '../../shared/domain/collections.ts';
import { sum } from '../../shared/domain/counts.ts';
import { RELEASED_STATUSES } from '../../shared/domain/finding.ts';
import { countByOutcome, countMatching, meanDaysToFix, openByRisk, type Tally } from '../../shared/domain/tally.ts';
import { overdueIn } from '../../shared/domain/tally-details.ts';
import { compareIgnoringCase } from '../../shared/domain/text.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { handle } from '../../shared/http/handler.ts';
import { visibleProjects } from '../../shared/http/scope.ts';
import type { Listing } from '../../shared/store/catalogue.ts';
import { findClients } from '../../shared/store/clients.ts';
import { loadDetails } from '../../shared/store/tally-details.ts';

interface Counted {
  tally: Tally;
  overdue: number;
}

const OPEN = { statuses: RELEASED_STATUSES, open: true };

const together = (parts: Counted[]): Counted => ({
  tally: sum(parts.map(({ tally }) => tally)),
  overdue: parts.reduce((total, { overdue }) => total + overdue, 0),
});

function numbersOf({ tally, overdue }: Counted) {
  const { accepted, fixed } = countByOutcome(tally, { statuses: RELEASED_STATUSES });
  return { open: openByRisk(tally), overdue, accepted, fixed, mean_days_to_fix: meanDaysToFix(tally) };
}

export const getDashboard = handle(routes.getDashboard, {
  async run({ caller, query, now }) {
    const listings = await visibleProjects(caller, query);
    const count = async (listing: Listing) => ({
      ...listing,
      overdue: countMatching(listing.tally, OPEN) === 0 ? 0 : overdueIn(await loadDetails(listing), dayOf(now)),
    });
    const [counted, companies] = await Promise.all([
      pMap(listings, count, { concurrency: 16 }),
      findClients([...new Set(listings.map(({ project }) => project.client_id).filter(isPresent))]),
    ]);

    const groups = groupBy(counted, ({ project }) => project.client_id);
    const byClient = new Map([...groups].map(([id, own]) => [id, together(own)]));
    const clients = companies
      .map(({ id, company_name }) => ({ id, name: company_name, ...numbersOf(byClient.get(id) ?? together([])) }))
      .sort((a, b) => compareIgnoringCase(a.name, b.name) || a.id - b.id);
    return { data: { totals: numbersOf(together([...byClient.values()])), clients } };
  },
});
