import { call } from '../../api/call.ts';
import type { Finding, Item } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatMoment, numberOf } from '../../text/format.ts';
import { Avatar } from '../../ui/avatar.tsx';
import { Loaded, LoadedPage } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Pager } from '../../ui/pager.tsx';
import { trailTo } from '../findings/list-place.ts';
import { useListQuery } from '../findings/use-list-query.ts';
import { useColleagues } from '../review/use-colleagues.ts';
import { Changes, useCategories } from './changes.tsx';

const PER_PAGE = 20;

const DEEDS: Record<Item<'getFindingHistory'>['action'], string> = {
  created: 'created it',
  updated: 'changed it',
  deleted: 'deleted it',
  restored: 'restored it',
};

export function HistoryPage({ uuid }: { uuid: string }) {
  const load = useLoad((signal) => call('getFinding', { path: { finding_uuid: uuid }, signal }), []);
  return (
    <LoadedPage load={load}>
      {({ data: finding }) => (
        <>
          <PageHeader
            title={`History of finding ${numberOf(finding)}`}
            detail={finding.title}
            trail={[...trailTo(finding), { href: links.finding(uuid), text: `Finding ${numberOf(finding)}` }]}
          />
          <Entries finding={finding} />
        </>
      )}
    </LoadedPage>
  );
}

function Entries({ finding }: { finding: Finding }) {
  const { page } = useListQuery(false);
  const path = { finding_uuid: finding.uuid };
  const load = useLoad(
    (signal) => call('getFindingHistory', { path, query: { page, per_page: PER_PAGE }, signal }),
    [page],
  );
  const staff = [useColleagues(finding.project.uuid).value ?? [], finding.assignee ?? []].flat();
  const known = { categories: useCategories(), staff };

  return (
    <Loaded load={load}>
      {({ data: entries, meta }) => (
        <>
          <ol class="card sheet history" aria-busy={load.pending}>
            {entries.map(({ action, user, changes, created_at }, index) => (
              <li key={`${meta?.current_page} ${index}`}>
                <Avatar name={user.name} />
                <div class="detail">
                  <span>
                    <strong>{user.name}</strong> {DEEDS[action]}
                  </span>
                  <small>{formatMoment(created_at)}</small>
                </div>
                {Object.keys(changes).length > 0 && <Changes changes={changes} known={known} />}
              </li>
            ))}
          </ol>
          <Pager meta={meta} />
        </>
      )}
    </Loaded>
  );
}
