import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { changeQuery, useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatDay } from '../../text/format.ts';
import { USER_TYPE_LABELS } from '../../text/labels.ts';
import { Badge } from '../../ui/badges.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Listing } from '../../ui/listing.tsx';
import { Person } from '../../ui/person.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import { FirmHeader } from '../firm/firm-header.tsx';
import { InviteButton } from './invitations.tsx';
import { loadStaff } from './load-staff.ts';

export function StaffPage() {
  const { isAdmin, administers } = useRights();
  const { search = '' } = useAddress().query;
  const load = useLoad(async (signal) => ({ data: await loadStaff(signal, { search }) }), [search]);

  return (
    <>
      <FirmHeader current={links.staff}>{administers && <InviteButton onInvited={load.reload} />}</FirmHeader>
      <Listing
        label="Staff"
        load={load}
        keyOf={({ id }) => id}
        empty={<Empty icon="search" title="Nobody matches" />}
        columns={[
          {
            header: 'Name',
            kind: 'title',
            cell: (user) => <Person person={user} href={isAdmin ? links.user(user.id) : undefined} />,
          },
          {
            header: 'Role',
            cell: ({ type }) => <Badge tone={type === 'admin' ? 'accent' : undefined}>{USER_TYPE_LABELS[type]}</Badge>,
          },
          { header: 'Added', kind: 'minor', cell: ({ created_at }) => formatDay(created_at) },
        ]}
      >
        <SearchBox label="Search staff" value={search} onSearch={(text) => changeQuery({ search: text })} />
      </Listing>
    </>
  );
}
