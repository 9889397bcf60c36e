import type { Answer } from '../../api/types.ts';
import { links } from '../../links.ts';
import { formatCount } from '../../text/format.ts';
import { Panel } from '../../ui/section.tsx';
import { RowLink, Table } from '../../ui/table.tsx';
import { useFirstFew } from '../../ui/use-first-few.tsx';
import { hasFindings, timeToFix, useLists } from './numbers.ts';
import { OpenBar, openInWords, WORST_FIRST } from './open-counts.tsx';

type Client = Answer<'getDashboard'>['data']['clients'][number];

/** One open Critical weighs more than any number of Highs. */
function worstFirst(one: Client, other: Client): number {
  const level = WORST_FIRST.find((each) => one.open[each] !== other.open[each]);
  return level ? other.open[level] - one.open[level] : 0;
}

export function ClientsPanel({ clients }: { clients: Client[] }) {
  const listsOf = useLists();
  const lists = ({ id }: Client) => listsOf({ client_id: id });
  const { shown, more } = useFirstFew(clients.filter(hasFindings).sort(worstFirst), 8);
  if (shown.length === 0) return null;

  return (
    <Panel title="By client">
      <Table
        label="By client"
        rows={shown}
        keyOf={({ id }) => id}
        columns={[
          { header: 'Client', kind: 'title', cell: ({ id, name }) => <RowLink href={links.client(id)} text={name} /> },
          {
            header: 'Open',
            cell: (client) => (
              <a class="open-cell" href={lists(client).open}>
                {openInWords(client.open)}
                <OpenBar open={client.open} />
              </a>
            ),
          },
          {
            header: 'Overdue',
            cell: (client) =>
              client.overdue > 0 && (
                <a class="badge" data-tone="bad" href={lists(client).overdue}>
                  {formatCount(client.overdue)} overdue
                </a>
              ),
          },
          { header: 'Accepted', kind: 'minor', cell: ({ accepted }) => formatCount(accepted) },
          { header: 'Fixed', kind: 'minor', cell: ({ fixed }) => formatCount(fixed) },
          { header: 'Time to fix', kind: 'minor', cell: (client) => timeToFix(client) },
        ]}
      />
      {more && <div class="panel-foot">{more}</div>}
    </Panel>
  );
}
