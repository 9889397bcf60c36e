import type { ComponentChildren } from 'preact';
import type { Answer, FindingItem, Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useObservable } from '../../state/observable.ts';
import { type Load, useLoad } from '../../state/use-load.ts';
import { counted } from '../../text/format.ts';
import { Notice } from '../../ui/notice.tsx';
import { Pager } from '../../ui/pager.tsx';
import { useFirstFew } from '../../ui/use-first-few.tsx';
import { FilterBar } from './filter-bar.tsx';
import { FindingsTable } from './findings-table.tsx';
import { type Filters, isFiltered } from './list-query.ts';
import { ListViews, useViews } from './list-views.tsx';
import { NoMatches } from './no-matches.tsx';
import { TriageBar } from './triage-bar.tsx';
import { bulkChanges } from './use-bulk.ts';
import { useListQuery } from './use-list-query.ts';
import { type Selection, useSelection } from './use-selection.ts';

const PER_PAGE = 50;

type Listed = Pick<Answer<'listFindings'>, 'total' | 'meta'> & { data: FindingItem[] };
type ListQuery = Filters & { sort?: string; page?: string; per_page?: number };
type Lister<Page> = (query: ListQuery, signal?: AbortSignal) => Promise<Page>;

interface List<Page> {
  /** Absent in the list across projects. */
  project: Project | undefined;
  filters: Filters;
  sort: string | undefined;
  load: Load<Page>;
  /** How many findings wait for this user, whatever the filters. */
  waiting: number | undefined;
  selection: Selection;
}

export function useFindingsList<Page extends Listed>(project: Project | undefined, list: Lister<Page>): List<Page> {
  const { isStaff } = useRights();
  const { filters, sort, page } = useListQuery(project === undefined);
  const changes = useObservable(bulkChanges);
  const query = { ...filters, sort, page, per_page: PER_PAGE };
  const load = useLoad((signal) => list(query, signal), [query, changes]);
  const waiting = useLoad(
    async (signal) => (isStaff ? list({ waiting_for_me: 'true', per_page: 1 }, signal) : undefined),
    [changes],
  );
  const selection = useSelection(filters, async () => (await list(filters)).data);
  return { project, filters, sort, load, waiting: waiting.value?.total, selection };
}

interface Props {
  list: List<Listed>;
  page: Listed;
  /** Buttons that act on the list as a whole. */
  children?: ComponentChildren;
}

export function FindingsList({ list: { project, filters, sort, load, waiting, selection }, page, children }: Props) {
  const { edits } = useRights();
  const views = useViews(filters, waiting);
  return (
    <>
      <section class="card flush" aria-label="Findings">
        <div class="list-head">
          <ListViews {...views} />
          {children && <div class="actions">{children}</div>}
        </div>
        <FilterBar
          filters={filters}
          implied={views.current.sets}
          sort={sort}
          matches={isFiltered(filters) || !project ? page.total : undefined}
          assigneeName={page.data[0]?.assignee?.name}
        />
        {filters.deleted && <small class="list-note">A deleted finding can be restored for 30 days.</small>}
        {page.data.length > 0 ? (
          <FindingsTable
            findings={page.data}
            project={project}
            sort={sort}
            pending={load.pending}
            selection={edits ? selection : undefined}
          />
        ) : (
          !load.pending && <NoMatches filters={filters} />
        )}
      </section>
      <Pager meta={page.meta} />
      {selection.findings.length > 0 && (
        <TriageBar selection={selection} matches={page.total}>
          {selection.refused.length > 0 && <Refused refused={selection.refused} />}
        </TriageBar>
      )}
    </>
  );
}

function Refused({ refused }: Pick<Selection, 'refused'>) {
  const { shown, more } = useFirstFew(refused, 3);
  return (
    <Notice tone="warning">
      <strong>{counted(refused.length, 'finding')} could not take that change</strong>
      <ul class="refused">
        {shown.map(({ item, message }) => (
          <li key={item.uuid}>
            <a href={links.finding(item.uuid)}>{item.title}</a>: {message}
          </li>
        ))}
      </ul>
      {more}
    </Notice>
  );
}
