import { call, callForFile } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { counted } from '../../text/format.ts';
import { LinkButton } from '../../ui/button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { ExportButton } from '../../ui/export-button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { FindingsList, useFindingsList } from './findings-list.tsx';
import { ReferencesDialog } from './references-dialog.tsx';
import { RemediationChart } from './remediation-chart.tsx';
import { RiskChart } from './risk-chart.tsx';

export function FindingsTab({ project }: { project: Project }) {
  const { edits } = useRights();
  const path = { project_uuid: project.uuid };
  const list = useFindingsList(project, (query, signal) => call('listProjectFindings', { path, query, signal }));
  const { filters, sort } = list;

  return (
    <Loaded load={list.load}>
      {(page) =>
        page.stats.total === 0 && !filters.deleted ? (
          <NoFindings project={project} />
        ) : (
          <>
            {page.stats.total > 0 && (
              <div class="charts">
                <RiskChart stats={page.stats} chosen={filters.risk} />
                <RemediationChart stats={page.stats} chosen={filters.remediation_stage} />
              </div>
            )}
            <FindingsList list={list} page={page}>
              {edits && page.stats.total > 1 && (
                <LinkButton kind="quiet" href={links.reorder(project.uuid)}>
                  Reorder
                </LinkButton>
              )}
              {edits && (
                <DialogButton
                  kind="quiet"
                  dialog={(close) => (
                    <ReferencesDialog
                      projectUuid={project.uuid}
                      known={page.data.map(({ reference }) => reference)}
                      onClose={close}
                    />
                  )}
                >
                  Give references
                </DialogButton>
              )}
              <ExportButton
                kind="quiet"
                subject={counted(page.total, 'finding')}
                formats={['xlsx', 'csv', 'json', 'sarif']}
                disabled={page.total === 0}
                download={(format, watch) =>
                  callForFile('exportFindings', { path, query: { ...filters, sort, format }, ...watch })
                }
              />
            </FindingsList>
          </>
        )
      }
    </Loaded>
  );
}

function NoFindings({ project }: { project: Project }) {
  const { edits } = useRights();
  return (
    <Empty icon="file" title="No findings yet">
      <p>
        {edits ? 'Write the first one, or bring in a CSV or a scan.' : 'They appear here as the testers share them.'}
      </p>
      {edits && (
        <LinkButton icon="upload" href={links.project(project.uuid, 'import')}>
          Import a file
        </LinkButton>
      )}
      {edits && (
        <LinkButton kind="quiet" href={links.findingsWhere({ deleted: true }, project.uuid)}>
          Look in the bin
        </LinkButton>
      )}
    </Empty>
  );
}
