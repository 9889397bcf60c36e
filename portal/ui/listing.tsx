import type { ComponentChildren, ComponentProps } from 'preact';
import type { Load } from '../state/use-load.ts';
import { Loaded } from './loaded.tsx';
import { Pager } from './pager.tsx';
import { Table } from './table.tsx';

interface Props<Row> extends Omit<ComponentProps<typeof Table<Row>>, 'rows' | 'busy'> {
  load: Load<{ data: Row[]; meta?: ComponentProps<typeof Pager>['meta'] }>;
  empty: ComponentChildren;
  /** A search box and filters. */
  children?: ComponentChildren;
}

/** One of the API's lists as a table, with its loading, empty and error states and its pages. */
export function Listing<Row>({ load, empty, children, ...table }: Props<Row>) {
  return (
    <>
      <div class="card flush">
        {children && <div class="toolbar">{children}</div>}
        <Loaded load={load}>
          {({ data }) => (data.length === 0 ? empty : <Table {...table} rows={data} busy={load.pending} />)}
        </Loaded>
      </div>
      <Pager meta={load.value?.meta} />
    </>
  );
}
