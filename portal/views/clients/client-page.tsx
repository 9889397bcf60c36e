import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatDay } from '../../text/format.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Facts } from '../../ui/section.tsx';
import { rowsOf } from '../editor/extra-values.ts';
import { ScopeCharts } from '../overview/scope-charts.tsx';
import { ProjectsPanel } from '../projects/projects-panel.tsx';
import { type Client, ClientDialog } from './client-dialog.tsx';
import { ClientDueDates } from './client-due-dates.tsx';
import { ClientRemoval, MissingClient } from './client-removal.tsx';
import { PortalUsers } from './portal-users.tsx';

export function ClientPage({ id }: { id: string }) {
  const { publishes, administers } = useRights();
  const load = useLoad((signal) => call('getClient', { path: { client_id: id }, signal }), []);
  if (administers && hasStatus(load.error, 404)) return <MissingClient id={id} />;

  return (
    <LoadedPage load={load}>
      {({ data: client }) => (
        <>
          <PageHeader title={client.company_name} trail={[{ href: links.clients, text: 'Clients' }]}>
            {publishes && (
              <DialogButton
                icon="edit"
                dialog={(close) => <ClientDialog client={client} onSaved={load.reload} onClose={close} />}
              >
                Edit client
              </DialogButton>
            )}
          </PageHeader>
          <ScopeCharts scope={{ client_id: client.id }} />
          <div class="columns">
            <div class="stack">
              <ProjectsPanel of={{ client_id: client.id }} />
              <PortalUsers client={client} onChanged={load.reload} />
            </div>
            <div class="stack">
              <ClientFacts client={client} />
              <ClientDueDates client={client} onSaved={load.reload} />
              {publishes && <ClientRemoval client={client} />}
            </div>
          </div>
        </>
      )}
    </LoadedPage>
  );
}

function ClientFacts({ client }: { client: Client }) {
  const industries = useLoad((signal) => call('listIndustries', { signal }), []);
  const lines = (...parts: (string | null)[]) => parts.filter(Boolean).join('\n');
  return (
    <div class="card">
      <Facts
        facts={[
          ['Contact', lines(client.contact_person_name, client.contact_person_position)],
          ['E-mail', client.contact_email],
          ['Phone', client.contact_phone],
          ['Website', client.website?.replace(/^https:\/\//, '')],
          ['Address', lines(client.address, client.city, client.country)],
          ['Industry', industries.value?.data.find(({ id }) => id === client.industry_id)?.name],
          ...rowsOf(client.custom_fields).map(({ name, text }): [string, string] => [name, text]),
          ['Added', formatDay(client.created_at)],
        ]}
      />
    </div>
  );
}
