import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { counted, formatCount } from '../../text/format.ts';
import { RiskBadge } from '../../ui/badges.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Listing } from '../../ui/listing.tsx';
import { RowLink } from '../../ui/table.tsx';

const PER_PAGE = 50;
const PORTS_SHOWN = 12;

function portsInWords(ports: number[]): string | undefined {
  if (ports.length === 0) return undefined;
  const others = ports.length > PORTS_SHOWN ? ` and ${formatCount(ports.length - PORTS_SHOWN)} more` : '';
  return `${ports.length === 1 ? 'Port' : 'Ports'} ${ports.slice(0, PORTS_SHOWN).join(', ')}${others}`;
}

export function HostsTab({ projectUuid }: { projectUuid: string }) {
  const query = { page: useAddress().query.page, per_page: PER_PAGE };
  const load = useLoad((signal) => call('listHosts', { path: { project_uuid: projectUuid }, query, signal }), [query]);
  const findingsOn = (host: string, open: string) => links.findingsWhere({ host, open }, projectUuid);

  return (
    <Listing
      label="Hosts"
      load={load}
      keyOf={({ host }) => host}
      empty={
        <Empty icon="search" title="No hosts yet">
          <p>The hosts that findings name appear here, worst first.</p>
        </Empty>
      }
      columns={[
        {
          header: 'Host',
          kind: 'title',
          cell: ({ host, ports }) => <RowLink href={findingsOn(host, 'any')} text={host} note={portsInWords(ports)} />,
        },
        { header: 'Highest open risk', cell: ({ highest_risk }) => highest_risk && <RiskBadge risk={highest_risk} /> },
        {
          header: 'Open',
          cell: ({ host, open_count }) =>
            open_count === 0 ? 'None open' : <a href={findingsOn(host, 'true')}>{formatCount(open_count)} open</a>,
        },
        { header: 'In all', kind: 'minor', cell: ({ findings_count }) => counted(findings_count, 'finding') },
      ]}
    />
  );
}
