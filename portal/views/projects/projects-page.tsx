import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { changeQuery, useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { PROJECT_STATUS_LABELS } from '../../text/labels.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Select } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Pager } from '../../ui/pager.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import { ProjectCard } from './project-card.tsx';

const PER_PAGE = 12;

const FirstSteps = onDemand(async () => (await import('./first-steps.tsx')).FirstSteps);

export function ProjectsPage() {
  const { isManagement, publishes, administers } = useRights();
  const { search = '', status = '', page } = useAddress().query;
  const query = { search, status, page, per_page: PER_PAGE };
  const projects = useLoad((signal) => call('listProjects', { query, signal }), [query]);

  const filtered = Boolean(search || status || page);

  return (
    <>
      <PageHeader title="Projects">
        <SearchBox label="Search projects" value={search} onSearch={(text) => changeQuery({ search: text })} />
        <Select<string>
          bare
          label="Status"
          value={status}
          options={{ '': 'Any status', ...PROJECT_STATUS_LABELS }}
          onChange={(value) => changeQuery({ status: value })}
        />
        {publishes && (
          <LinkButton kind="primary" icon="plus" href={links.newProject}>
            New project
          </LinkButton>
        )}
      </PageHeader>
      <Loaded load={projects}>
        {({ data, meta }) => (
          <>
            {administers &&
            !filtered &&
            !projects.pending &&
            data.length < PER_PAGE &&
            data.every(({ findings_count }) => findings_count === 0) ? (
              <FirstSteps project={data[0]} />
            ) : (
              data.length === 0 && <NoProjects filtered={filtered} />
            )}
            <ul class="project-cards" aria-busy={projects.pending}>
              {data.map((project) => (
                <ProjectCard key={project.uuid} project={project} />
              ))}
            </ul>
            <Pager meta={meta} />
            {isManagement && (
              <a class="aside-link" href={links.deletedProjects}>
                Deleted projects
              </a>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function NoProjects({ filtered }: { filtered: boolean }) {
  const { isStaff, publishes } = useRights();
  if (filtered) return <Empty icon="search" title="No project matches" />;
  return (
    <Empty icon="folder" title="No projects yet">
      {publishes ? (
        <p>The projects of your teams appear here.</p>
      ) : (
        <p>A project appears here once it is {isStaff ? 'assigned to you' : 'shared with you'}.</p>
      )}
    </Empty>
  );
}
