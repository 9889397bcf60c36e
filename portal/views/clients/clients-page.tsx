import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { changeQuery, useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Listing } from '../../ui/listing.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import { RowLink } from '../../ui/table.tsx';
import { ClientDialog } from './client-dialog.tsx';

const PER_PAGE = 25;

export function ClientsPage() {
  const { publishes } = useRights();
  const { go } = useNavigation();
  const { search = '', page } = useAddress().query;
  const query = { search, page, per_page: PER_PAGE };
  const load = useLoad((signal) => call('listClients', { query, signal }), [query]);

  return (
    <>
      <PageHeader title="Clients">
        <SearchBox label="Search clients" value={search} onSearch={(text) => changeQuery({ search: text })} />
        {publishes && (
          <DialogButton
            kind="primary"
            icon="plus"
            dialog={(close) => <ClientDialog onSaved={({ id }) => go(links.client(id))} onClose={close} />}
          >
            New client
          </DialogButton>
        )}
      </PageHeader>
      <Listing
        label="Clients"
        load={load}
        keyOf={({ id }) => id}
        empty={
          search ? <Empty icon="search" title="No client matches" /> : <Empty icon="building" title="No clients yet" />
        }
        columns={[
          {
            header: 'Company',
            kind: 'title',
            cell: ({ id, company_name, website }) => (
              <RowLink href={links.client(id)} text={company_name} note={website} />
            ),
          },
          { header: 'Contact', cell: (client) => client.contact_person_name ?? client.contact_email },
          { header: 'Place', kind: 'minor', cell: ({ city, country }) => [city, country].filter(Boolean).join(', ') },
        ]}
      />
    </>
  );
}
