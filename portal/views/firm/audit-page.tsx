import { call } from '../../api/call.ts';
import type { Item } from '../../api/types.ts';
import { links } from '../../links.ts';
import { changeQuery, useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatMoment } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { optionsOf, Select } from '../../ui/fields.tsx';
import { Listing } from '../../ui/listing.tsx';
import { RowLink } from '../../ui/table.tsx';
import { loadEveryClient } from '../clients/every-client.ts';
import { FirmHeader } from './firm-header.tsx';

type Entry = Item<'listAuditLog'>;

const PER_PAGE = 50;

/** The kinds of subject that have a page. */
const PAGE_OF: Record<string, (id: string) => string> = {
  client: links.client,
  finding: links.finding,
  project: links.project,
  team: links.team,
  template: links.template,
  user: links.user,
};

/** The log holds ids, and no names but its users'. The entries are of use without them, so they do not wait. */
async function loadNames(signal: AbortSignal) {
  const [users, projects, teams, clients] = await Promise.all([
    call('listUsers', { signal }),
    call('listProjects', { query: { with_trashed: true }, signal }),
    call('listTeams', { signal }),
    loadEveryClient(signal),
  ]);
  return { users: users.data, projects: projects.data, teams: teams.data, clients };
}

export function AuditPage() {
  const { user_id = '', project_id = '', before } = useAddress().query;
  const query = { user_id, project_id, before, per_page: PER_PAGE };
  const load = useLoad(
    async (signal) => {
      const { data, meta } = await call('listAuditLog', { query, signal });
      return { data, next: meta.next };
    },
    [query],
  );
  const { users = [], projects = [], teams = [], clients = [] } = useLoad(loadNames, []).value ?? {};
  const projectNames = optionsOf(projects, 'Any project');
  const named: Record<string, { id: number; name: string }[]> = { user: users, team: teams, client: clients };
  const nameOf = ({ type, id }: Entry['subject']) => named[type]?.find((one) => String(one.id) === String(id))?.name;
  const next = load.value?.next;

  function turnTo(cursor?: string) {
    changeQuery({ before: cursor });
    scrollTo(0, 0);
  }

  return (
    <>
      <FirmHeader current={links.auditLog} />
      <Listing
        label="Audit log"
        load={load}
        keyOf={(_, index) => index}
        empty={<Empty icon="search" title={next ? 'Nothing in this stretch of the log' : 'No entry matches'} />}
        columns={[
          { header: 'What', kind: 'title', cell: (entry) => <Action entry={entry} name={nameOf(entry.subject)} /> },
          { header: 'Who', cell: ({ user }) => user.name },
          {
            header: 'Project',
            cell: ({ project_id: id }) => id !== null && (projectNames.get(String(id)) ?? `Project ${id}`),
          },
          { header: 'Key', kind: 'minor', cell: ({ key_id }) => key_id },
          { header: 'When', cell: ({ created_at }) => <time class="muted">{formatMoment(created_at)}</time> },
        ]}
      >
        <Select
          bare
          label="User"
          value={user_id}
          options={optionsOf(users, 'Anyone')}
          onChange={(id) => changeQuery({ user_id: id, before: undefined })}
        />
        <Select
          bare
          label="Project"
          value={project_id}
          options={projectNames}
          onChange={(id) => changeQuery({ project_id: id, before: undefined })}
        />
      </Listing>
      {(before || next) && (
        <nav class="pager" aria-label="Pages">
          <Button disabled={!before} onClick={() => turnTo()}>
            Newest
          </Button>
          <Button disabled={!next} onClick={() => turnTo(next ?? undefined)}>
            Older
          </Button>
        </nav>
      )}
    </>
  );
}

/** `report_template.created` reads "Report template created". */
function Action({ entry: { action, subject }, name }: { entry: Entry; name?: string }) {
  const words = action.replace(/[._]/g, ' ').replace(/^api/, 'API').replace(/^sso/, 'Single sign-on');
  const text = words.charAt(0).toUpperCase() + words.slice(1);
  const href =
    subject.id === null || action.endsWith('.erased') ? undefined : PAGE_OF[subject.type]?.(String(subject.id));
  return href ? <RowLink href={href} text={text} note={name} /> : text;
}
