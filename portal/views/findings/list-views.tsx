import { useMe, useRights } from '../../session/me.ts';
import { changeQuery } from '../../state/address.ts';
import { formatCount } from '../../text/format.ts';
import { type Filters, OPEN_OR_NOT } from './list-query.ts';

/** The filters of which a view sets one, and clears the others. */
const VIEW_FILTERS = ['deleted', 'waiting_for_me', 'assignee_id', 'open'] as const;

const NO_VIEW = {
  deleted: undefined,
  waiting_for_me: undefined,
  assignee_id: undefined,
  accepted: undefined,
  ...OPEN_OR_NOT,
};

/** For a chart, whose counts cover the whole project. */
export const showAmongAll = (filters: Filters) => changeQuery({ ...NO_VIEW, ...filters });

interface View {
  text: string;
  sets: Filters;
  count?: number;
}

export function useViews(filters: Filters, waiting?: number) {
  const { id } = useMe();
  const all = { text: 'All', sets: {} };
  const open = { text: 'Open', sets: { open: 'true' } };
  const views: View[] = useRights().isStaff
    ? [
        all,
        open,
        { text: 'Waiting for me', sets: { waiting_for_me: 'true' }, count: waiting },
        { text: 'Assigned to me', sets: { assignee_id: String(id) } },
        { text: 'Bin', sets: { deleted: 'true' } },
      ]
    : [open, { text: 'Fixed or accepted', sets: { open: 'false' } }, all];

  const setBy = (name: keyof Filters) => views.filter(({ sets }) => sets[name] && sets[name] === filters[name]);
  const [current = all]: View[] = VIEW_FILTERS.flatMap(setBy);
  return { views, current };
}

export function ListViews({ views, current }: ReturnType<typeof useViews>) {
  return (
    <fieldset class="views" aria-label="Show">
      {views.map((view) => (
        <button key={view.text} type="button" aria-pressed={view === current} onClick={() => showAmongAll(view.sets)}>
          {view.text} {view.count ? <span class="count">{formatCount(view.count)}</span> : null}
        </button>
      ))}
    </fieldset>
  );
}
