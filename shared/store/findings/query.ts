import { pMapIterable } from 'p-map';
import { chunksOf, collect, filtered, flattened, mapped, type Stream } from '../../domain/collections.ts';
import type { Finding, FindingSummary } from '../../domain/finding.ts';
import { type FindingFilter, matcherOf } from '../../domain/finding-filter.ts';
import { type Sort, sorterOf } from '../../domain/finding-sort.ts';
import { SHELF_SIZE } from '../../domain/locator.ts';
import { type Page, paginate, paginateStream, type Totals, totalsOf } from '../../domain/paging.ts';
import type { Project } from '../../domain/project.ts';
import { type Audience, asSeenBy } from '../../domain/staff-only.ts';
import type { Tally } from '../../domain/tally.ts';
import { shelfCounterFor } from '../../domain/tally-details.ts';
import { loadDetails } from '../tally-details.ts';
import { findAgain, withText } from './find.ts';
import { listOf, type Order, type Stretch, stretchOf } from './list.ts';
import { lightened } from './parts.ts';

/** A project to look in. Its tally, where it is known, spares reading findings to count them. */
interface Source {
  project: Project;
  tally?: Tally;
}

export interface FindingQuery {
  /** Projects are taken in this order. */
  scope: Source[];
  /** For a client, staff-only fields are blank before anything is matched or sorted. */
  audience: Audience;
  filter?: FindingFilter;
  /** Within a project. By default, as arranged. */
  order?: Order;
  /** Ties stay in the order of the scope. */
  sort?: Sort;
  page?: Page;
}

/** Read the findings once, in one form or the other. */
interface Answer {
  /** Only for a page. A whole list is counted by whoever reads it. */
  totals?: Totals;
  summaries(): Stream<FindingSummary>;
  details(): AsyncIterable<Finding>;
}

type Matches = (project: Project) => AsyncIterable<FindingSummary>;

const SMALL_PROJECT = 250;
const PROJECTS_AT_ONCE = 8;

/** Among several, small projects are read ahead, some at once. A large one is streamed when its turn comes. */
async function* everyMatch(scope: Source[], matchesIn: Matches): AsyncIterable<FindingSummary> {
  const open = async ({ project, tally }: Source): Promise<Stream<FindingSummary>> =>
    scope.length > 1 && tally && (tally.total ?? 0) <= SMALL_PROJECT ? collect(matchesIn(project)) : matchesIn(project);
  for await (const matches of pMapIterable(scope, open, { concurrency: PROJECTS_AT_ONCE })) yield* matches;
}

/** Tallies tell which projects the page falls in, and which of their shelves. Only those are read. */
async function countedPage(scope: Source[], order: Order, filter: FindingFilter, page: Page, keep: Stretch['keep']) {
  const [matcher, countOn] = [matcherOf(filter), shelfCounterFor(filter)];

  async function partOf({ project, tally = {} }: Source, start: number, end: number) {
    if (!countOn || start < SHELF_SIZE) return stretchOf(project, order, { start, end, keep });
    const details = await loadDetails({ project, tally });
    return stretchOf(project, order, { start, end, keep, countOn: (shelf) => countOn(details, shelf) });
  }

  const parts: Promise<FindingSummary[]>[] = [];
  let total = 0;
  for (const source of scope) {
    const count = matcher.atMost(source.tally ?? {});
    const [start, end] = [Math.max(page.start - total, 0), Math.min(page.end - total, count)];
    if (start < end) parts.push(partOf(source, start, end));
    total += count;
  }
  return { data: (await Promise.all(parts)).flat(), ...totalsOf(total, page) };
}

const REREAD_AT_ONCE = 100;

/** Only the values are held while sorting. The findings are then read again, and only those that are wanted. */
async function sorted(matches: Stream<FindingSummary>, sort: Sort, page: Page | undefined) {
  const { valueIn, compare } = sorterOf(sort);
  const places = await collect(mapped(matches, (one) => ({ uuid: one.uuid, order: one.order, value: valueIn(one) })));
  places.sort((a, b) => compare(a.value, b.value));
  const { data, ...totals } = paginate(places, page);
  const groups = pMapIterable(chunksOf(data, REREAD_AT_ONCE), findAgain, { concurrency: 4 });
  return { data: flattened(groups), totals: page && totals };
}

/** The one way to ask for many findings. It reads as little as the filter and the page allow. */
export async function queryFindings(query: FindingQuery): Promise<Answer> {
  const { audience, filter = {}, order = 'arranged', sort, page } = query;
  const matcher = matcherOf(filter);
  const scope = query.scope.filter(({ tally }) => !tally || matcher.atMost(tally) > 0);

  // A finding may be edited between two reads, so it is judged after each.
  const judged = <Read extends FindingSummary>(findings: Stream<Read>) =>
    filtered(audience === 'staff' ? findings : mapped(findings, (one) => asSeenBy(audience, one)), matcher.summary);
  const withMatchingText = (findings: Stream<FindingSummary>) => filtered(judged(withText(findings)), matcher.text);
  const answerFrom = (found: Stream<FindingSummary>, totals?: Totals) => ({
    totals,
    summaries: () => found,
    details: () => withMatchingText(found),
  });

  const candidatesIn: Matches = (project) => judged(listOf(project, order));
  const matchesIn: Matches = matcher.needsText
    ? (project) => mapped(withMatchingText(candidatesIn(project)), lightened)
    : candidatesIn;

  if (sort) {
    const { data, totals } = await sorted(everyMatch(scope, matchesIn), sort, page);
    return answerFrom(judged(data), totals);
  }
  if (!page) {
    return {
      ...answerFrom(everyMatch(scope, matchesIn)),
      details: () => withMatchingText(everyMatch(scope, candidatesIn)),
    };
  }
  const isCounted = matcher.isCounted && scope.every(({ tally }) => tally);
  const { data, ...totals } = await (isCounted
    ? countedPage(scope, order, filter, page, judged)
    : paginateStream(everyMatch(scope, matchesIn), page));
  return answerFrom(data, totals);
}
