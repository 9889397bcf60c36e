import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { changeQuery, useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { PROJECT_STATUS_LABELS } from '../../text/labels.ts';
import { Empty } from '../../ui/empty.tsx';
import { Select } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Pager } from '../../ui/pager.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import { NewProjectButton, NoProjects, ProjectCards } from './project-cards.tsx';

const PER_PAGE = 12;

export function ProjectsPage() {
  const { isManagement } = useRights();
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
        <NewProjectButton />
      </PageHeader>
      <Loaded load={projects}>
        {({ data, meta }) => (
          <>
            {data.length === 0 && (filtered ? <Empty icon="search" title="No project matches" /> : <NoProjects />)}
            <ProjectCards projects={data} heading="h2" busy={projects.pending} />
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
