import { call } from '../../api/call.ts';
import type { Item } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatMoment } from '../../text/format.ts';
import { Avatar } from '../../ui/avatar.tsx';
import { Loaded, LoadedPage } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Pager } from '../../ui/pager.tsx';
import { trailTo } from '../findings/list-place.ts';
import { useListQuery } from '../findings/use-list-query.ts';
import { Changes, useCategories } from './changes.tsx';

const PER_PAGE = 20;

const DEEDS: Record<Item<'getFindingHistory'>['action'], string> = {
  created: 'created it',
  updated: 'changed it',
  deleted: 'deleted it',
  restored: 'restored it',
};

export function HistoryPage({ uuid }: { uuid: string }) {
  const path = { finding_uuid: uuid };
  const { page } = useListQuery(false);
  const finding = useLoad((signal) => call('getFinding', { path, signal }), []);
  const history = useLoad(
    (signal) => call('getFindingHistory', { path, query: { page, per_page: PER_PAGE }, signal }),
    [page],
  );
  const categories = useCategories();

  return (
    <LoadedPage load={finding}>
      {({ data }) => (
        <>
          <PageHeader
            title={`History of finding ${data.number}`}
            detail={data.title}
            trail={[...trailTo(data), { href: links.finding(uuid), text: `Finding ${data.number}` }]}
          />
          <Loaded load={history}>
            {({ data: entries, meta }) => (
              <>
                <ol class="card sheet history" aria-busy={history.pending}>
                  {entries.map(({ action, user, changes, created_at }, index) => (
                    <li key={`${meta?.current_page} ${index}`}>
                      <Avatar name={user.name} />
                      <div class="detail">
                        <span>
                          <strong>{user.name}</strong> {DEEDS[action]}
                        </span>
                        <small>{formatMoment(created_at)}</small>
                      </div>
                      {Object.keys(changes).length > 0 && <Changes changes={changes} categories={categories} />}
                    </li>
                  ))}
                </ol>
                <Pager meta={meta} />
              </>
            )}
          </Loaded>
        </>
      )}
    </LoadedPage>
  );
}
