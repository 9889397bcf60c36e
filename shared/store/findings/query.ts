import { pMapIterable } from 'p-map';
import { collect, filtered, mapped, type Stream } from '../../domain/collections.ts';
import type { Finding, FindingSummary } from '../../domain/finding.ts';
import { type FindingFilter, type Matcher, matcherOf } from '../../domain/finding-filter.ts';
import { type Page, paginateStream, type Totals, takePage, totalsOf } from '../../domain/paging.ts';
import type { Project } from '../../domain/project.ts';
import type { Tally } from '../../domain/tally.ts';
import { withText } from './find.ts';
import { inOrder, newestFirst } from './list.ts';
import { lightened } from './parts.ts';

/** A project to look in. Its tally, where it is known, spares reading findings to count them. */
interface Source {
  project: Project;
  tally?: Tally;
}

export interface FindingQuery {
  /** Projects are taken in this order. */
  scope: Source[];
  filter?: FindingFilter;
  /** Within a project: as staff have arranged them, which is the default, or newest first. */
  order?: 'arranged' | 'newest';
  page?: Page;
}

/** Read the findings once, in one form or the other. */
interface Answer {
  /** Only for a page. A whole list is counted by whoever reads it. */
  totals?: Totals;
  summaries(): Stream<FindingSummary>;
  details(): AsyncIterable<Finding>;
}

/** A project's matches. `wanted` is about how many will be taken, if not all. */
type Matches = (project: Project, wanted?: number) => AsyncIterable<FindingSummary>;

const SMALL_PROJECT = 250;
const PROJECTS_AT_ONCE = 8;

/** A finding that was edited while its text was read comes back as it is now, so it is judged again. */
const withMatchingText = (findings: Stream<FindingSummary>, matcher: Matcher) =>
  filtered(withText(findings), (finding) => matcher.summary(finding) && matcher.text(finding));

/** Among several, small projects are read ahead, some at once. A large one is streamed when its turn comes. */
async function* everyMatch(scope: Source[], matchesIn: Matches): AsyncIterable<FindingSummary> {
  const open = async ({ project, tally }: Source): Promise<Stream<FindingSummary>> =>
    scope.length > 1 && tally && (tally.total ?? 0) <= SMALL_PROJECT ? collect(matchesIn(project)) : matchesIn(project);
  for await (const matches of pMapIterable(scope, open, { concurrency: PROJECTS_AT_ONCE })) yield* matches;
}

/** Tallies tell which projects the page falls in, and only those are read. */
async function countedPage(scope: Source[], matcher: Matcher, page: Page, matchesIn: Matches) {
  const parts: Promise<FindingSummary[]>[] = [];
  let total = 0;
  for (const { project, tally = {} } of scope) {
    const count = matcher.atMost(tally);
    const [start, end] = [Math.max(page.start - total, 0), Math.min(page.end - total, count)];
    if (start < end) parts.push(takePage(matchesIn(project, end), { start, end }));
    total += count;
  }
  return { data: (await Promise.all(parts)).flat(), ...totalsOf(total, page) };
}

/** The one way to ask for many findings. It reads as little as the filter and the page allow. */
export async function queryFindings({
  filter = {},
  order = 'arranged',
  page,
  ...query
}: FindingQuery): Promise<Answer> {
  const matcher = matcherOf(filter);
  const scope = query.scope.filter(({ tally }) => !tally || matcher.atMost(tally) > 0);
  const candidatesIn: Matches = (project, wanted) =>
    filtered((order === 'newest' ? newestFirst : inOrder)(project, wanted), matcher.summary);
  const matchesIn: Matches = matcher.needsText
    ? (project) => mapped(withMatchingText(candidatesIn(project), matcher), lightened)
    : candidatesIn;

  if (!page) {
    return {
      summaries: () => everyMatch(scope, matchesIn),
      details: () => withMatchingText(everyMatch(scope, candidatesIn), matcher),
    };
  }
  const isCounted = matcher.isCounted && scope.every(({ tally }) => tally);
  const { data, ...totals } = await (isCounted
    ? countedPage(scope, matcher, page, matchesIn)
    : paginateStream(everyMatch(scope, matchesIn), page));
  return { totals, summaries: () => data, details: () => withMatchingText(data, matcher) };
}
