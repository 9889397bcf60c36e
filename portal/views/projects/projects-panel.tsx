import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { counted, formatPeriod } from '../../text/format.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Pager } from '../../ui/pager.tsx';
import { Panel } from '../../ui/section.tsx';
import { RowLink, Table } from '../../ui/table.tsx';
import { ProjectBadges } from '../project/project-badges.tsx';
import { OpenCount } from './project-cards.tsx';

const PER_PAGE = 10;

/** The projects of one client or one team. */
export function ProjectsPanel({ of }: { of: { client_id: number } | { team_id: number } }) {
  const { publishes } = useRights();
  const query = { ...of, page: useAddress().query.page, per_page: PER_PAGE };
  const load = useLoad((signal) => call('listProjects', { query, signal }), [query]);
  const create = publishes && 'client_id' in of && (
    <LinkButton icon="plus" href={`${links.newProject}?client_id=${of.client_id}`}>
      New project
    </LinkButton>
  );

  return (
    <>
      <Panel title="Projects" action={create}>
        <Loaded load={load}>
          {({ data }) =>
            data.length === 0 ? (
              <p class="panel-note">No projects yet.</p>
            ) : (
              <Table
                label="Projects"
                rows={data}
                busy={load.pending}
                keyOf={({ id }) => id}
                columns={[
                  {
                    header: 'Project',
                    kind: 'title',
                    cell: ({ uuid, name, start_date, end_date }) => (
                      <RowLink href={links.project(uuid)} text={name} note={formatPeriod(start_date, end_date)} />
                    ),
                  },
                  { header: 'Status', cell: (project) => <ProjectBadges project={project} /> },
                  {
                    header: 'Findings',
                    kind: 'minor',
                    cell: ({ findings_count }) => counted(findings_count, 'finding'),
                  },
                  { header: 'Open', cell: (project) => <OpenCount project={project} /> },
                ]}
              />
            )
          }
        </Loaded>
      </Panel>
      <Pager meta={load.value?.meta} />
    </>
  );
}
