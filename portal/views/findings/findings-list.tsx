import type { ComponentChildren } from 'preact';
import type { Answer, FindingItem, Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { changeQuery } from '../../state/address.ts';
import { useObservable } from '../../state/observable.ts';
import { type Load, useLoad } from '../../state/use-load.ts';
import { counted } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Pager } from '../../ui/pager.tsx';
import { useFirstFew } from '../../ui/use-first-few.tsx';
import { FilterBar } from './filter-bar.tsx';
import { FindingsTable } from './findings-table.tsx';
import { type Filters, isFiltered, NO_FILTERS } from './list-query.ts';
import { TriageBar } from './triage-bar.tsx';
import { bulkChanges } from './use-bulk.ts';
import { useListQuery } from './use-list-query.ts';
import { type Selection, useSelection } from './use-selection.ts';

const PER_PAGE = 50;

type Listed = Pick<Answer<'listFindings'>, 'total' | 'meta'> & { data: FindingItem[] };
type Lister<Page> = (query: Filters & { page?: string; per_page?: number }, signal?: AbortSignal) => Promise<Page>;

interface List<Page> {
  /** Absent in the list across projects. */
  project: Project | undefined;
  filters: Filters;
  load: Load<Page>;
  selection: Selection;
}

export function useFindingsList<Page extends Listed>(project: Project | undefined, list: Lister<Page>): List<Page> {
  const { filters, page } = useListQuery(project === undefined);
  const changes = useObservable(bulkChanges);
  const load = useLoad((signal) => list({ ...filters, page, per_page: PER_PAGE }, signal), [filters, page, changes]);
  const selection = useSelection(filters, async () => (await list(filters)).data);
  return { project, filters, load, selection };
}

interface Props {
  list: List<Listed>;
  page: Listed;
  /** Further buttons for the toolbar. */
  children?: ComponentChildren;
}

export function FindingsList({ list: { project, filters, load, selection }, page, children }: Props) {
  const { edits } = useRights();
  return (
    <>
      <section class="card flush" aria-label="Findings">
        <FilterBar project={project} filters={filters} matches={page.total}>
          {children}
        </FilterBar>
        {page.data.length > 0 ? (
          <FindingsTable
            findings={page.data}
            acrossProjects={!project}
            pending={load.pending}
            selection={edits ? selection : undefined}
          />
        ) : (
          <Empty icon="search" title={isFiltered(filters) ? 'No finding matches' : 'No findings yet'}>
            {isFiltered(filters) && <Button onClick={() => changeQuery(NO_FILTERS)}>Show all findings</Button>}
          </Empty>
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
