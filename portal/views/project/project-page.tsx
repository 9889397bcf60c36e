import { call } from '../../api/call.ts';
import { links, type ProjectTab } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatPeriod } from '../../text/format.ts';
import { LinkButton } from '../../ui/button.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { NotFound } from '../../ui/not-found.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { FindingsTab } from '../findings/findings-tab.tsx';
import { ImportTab } from '../import/import-tab.tsx';
import { useImporter } from '../import/use-importer.ts';
import { ReportsTab } from '../reports/reports-tab.tsx';
import { ProjectBadges } from './project-badges.tsx';

const SummaryTab = onDemand(async () => (await import('./summary-tab.tsx')).SummaryTab);

const TABS: [ProjectTab, string][] = [
  ['findings', 'Findings'],
  ['summary', 'Summary'],
  ['reports', 'Reports'],
  ['import', 'Import'],
];

export function ProjectPage({ uuid, tab = 'findings' }: { uuid: string; tab?: string }) {
  const { edits } = useRights();
  const load = useLoad((signal) => call('getProject', { path: { project_uuid: uuid }, signal }), []);
  const importer = useImporter(uuid, tab === 'import');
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
              </>
            }
          >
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
          {tab === 'findings' && <FindingsTab project={project} />}
          {tab === 'summary' && <SummaryTab project={project} />}
          {tab === 'reports' && <ReportsTab project={project} />}
          {tab === 'import' && <ImportTab projectUuid={uuid} importer={importer} />}
        </>
      )}
    </LoadedPage>
  );
}
