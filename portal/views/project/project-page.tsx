import { call } from '../../api/call.ts';
import { links, type ProjectTab } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { go } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { usePageDrop } from '../../state/use-page-drop.ts';
import { useEndings } from '../../state/use-task.ts';
import { formatPeriod } from '../../text/format.ts';
import { LinkButton } from '../../ui/button.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { NotFound } from '../../ui/not-found.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { FindingsTab } from '../findings/findings-tab.tsx';
import { chooseFiles } from '../import/importer.ts';
import { ProjectBadges } from './project-badges.tsx';

const HostsTab = onDemand(async () => (await import('./hosts-tab.tsx')).HostsTab);
const ImportTab = onDemand(async () => (await import('../import/import-tab.tsx')).ImportTab);
const ReportsTab = onDemand(async () => (await import('../reports/reports-tab.tsx')).ReportsTab);
const SummaryTab = onDemand(async () => (await import('./summary-tab.tsx')).SummaryTab);

const TABS: [ProjectTab, string][] = [
  ['findings', 'Findings'],
  ['hosts', 'Hosts'],
  ['summary', 'Summary'],
  ['reports', 'Reports'],
  ['import', 'Import'],
];

export function ProjectPage({ uuid, tab = 'findings' }: { uuid: string; tab?: string }) {
  const { edits, publishes } = useRights();
  const load = useLoad((signal) => call('getProject', { path: { project_uuid: uuid }, signal }), []);
  const importLink = links.project(uuid, 'import');
  const imports = useEndings(importLink);

  function importDropped(files: File[]) {
    chooseFiles(uuid, files);
    if (tab !== 'import') go(importLink);
  }

  // A file that is dropped on the Reports tab is a report.
  usePageDrop(importDropped, edits && tab !== 'reports');

  const tabs = TABS.filter(([name]) => name !== 'import' || edits);
  const current = tabs.find(([name]) => name === tab)?.[0];
  if (!current) return <NotFound />;

  return (
    <LoadedPage load={load}>
      {({ data: project }) => (
        <>
          <PageHeader
            title={project.name}
            trail={[{ href: links.projects, text: 'Projects' }]}
            detail={
              <>
                <ProjectBadges project={project} />
                {[project.client?.name, formatPeriod(project.start_date, project.end_date)].filter(Boolean).join(' · ')}
                {project.previous_project && (
                  <span>
                    Follows <a href={links.project(project.previous_project.uuid)}>{project.previous_project.name}</a>
                  </span>
                )}
              </>
            }
          >
            {publishes && (
              <LinkButton icon="edit" href={links.editProject(uuid)}>
                Edit project
              </LinkButton>
            )}
            {edits && (
              <LinkButton kind="primary" icon="plus" href={links.newFinding(uuid)}>
                New finding
              </LinkButton>
            )}
          </PageHeader>
          <Tabs
            label="Project"
            current={links.project(uuid, current)}
            tabs={tabs.map(([name, text]) => ({ href: links.project(uuid, name), text }))}
          />
          {tab === 'findings' && <FindingsTab key={imports} project={project} />}
          {tab === 'hosts' && <HostsTab key={imports} projectUuid={uuid} />}
          {tab === 'summary' && <SummaryTab project={project} onChanged={load.reload} />}
          {tab === 'reports' && <ReportsTab project={project} />}
          {tab === 'import' && <ImportTab projectUuid={uuid} />}
        </>
      )}
    </LoadedPage>
  );
}
