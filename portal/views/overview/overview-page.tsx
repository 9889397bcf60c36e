import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { counted } from '../../text/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { NewProjectButton, NoProjects, ProjectCards } from '../projects/project-cards.tsx';
import { Charts } from './charts.tsx';
import { ClientsPanel } from './clients-panel.tsx';
import { hasFindings } from './numbers.ts';
import { Waiting } from './waiting.tsx';

const LATEST = 6;

const FirstSteps = onDemand(async () => (await import('./first-steps.tsx')).FirstSteps);

export function OverviewPage() {
  const { isStaff, administers } = useRights();
  const load = useLoad(
    (signal) =>
      Promise.all([call('getDashboard', { signal }), call('listProjects', { query: { per_page: LATEST }, signal })]),
    [],
  );
  const hasNumbers = load.value && hasFindings(load.value[0].data.totals);

  return (
    <>
      <PageHeader title="Overview" detail={isStaff && hasNumbers && 'Drafts are not counted.'}>
        {isStaff && <Waiting />}
        <NewProjectButton />
      </PageHeader>
      <Loaded load={load}>
        {([{ data: dashboard }, { data: projects, total }]) => {
          const isNewFirm = total <= LATEST && projects.every(({ findings_count }) => findings_count === 0);
          return (
            <>
              {administers && isNewFirm ? <FirstSteps project={projects[0]} /> : total === 0 && <NoProjects />}
              {hasNumbers && <Charts numbers={dashboard.totals} />}
              {isStaff && <ClientsPanel clients={dashboard.clients} />}
              {total > 0 && (
                <div class="spread between-cards">
                  <h2>{total > LATEST ? 'Latest projects' : 'Projects'}</h2>
                  {total > LATEST && <a href={links.projects}>All {counted(total, 'project')}</a>}
                </div>
              )}
              <ProjectCards projects={projects} heading="h3" />
            </>
          );
        }}
      </Loaded>
    </>
  );
}
