import type { Query } from '../../shared/api-client/types.ts';

type Filters = Query<'listFindings'>;

export interface FilterFlags extends Pick<Filters, 'host' | 'risk' | 'status' | 'overdue' | 'sort'> {
  query?: string;
  stage?: Filters['remediation_stage'];
  open?: true;
  closed?: true;
  updatedSince?: string;
}

/** The flags under the API's names. */
export function filtersOf({
  query,
  host,
  risk,
  status,
  stage,
  open,
  closed,
  overdue,
  updatedSince,
  sort,
}: FilterFlags) {
  return {
    q: query,
    host,
    risk,
    status,
    remediation_stage: stage,
    open: closed ? false : open,
    overdue,
    updated_since: updatedSince,
    sort,
  } satisfies Filters;
}
