import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { usePageDrop } from '../../state/use-page-drop.ts';
import { useEndings } from '../../state/use-task.ts';
import { Button } from '../../ui/button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { ReleaseCheck } from '../release-check/release-check.tsx';
import { MakeReportDialog } from './make-report-dialog.tsx';
import { ReportRow } from './report-row.tsx';
import { UploadReportDialog } from './upload-report-dialog.tsx';

export function ReportsTab({ project: { uuid } }: { project: Project }) {
  const { isStaff, edits } = useRights();
  const made = useEndings(links.project(uuid, 'reports'));
  const load = useLoad((signal) => call('listReports', { path: { project_uuid: uuid }, signal }), [made]);
  const [files, setFiles] = useState<File[]>();
  usePageDrop(setFiles, edits);

  return (
    <>
      {edits && (
        <div class="spread wraps">
          <p class="muted">The client sees a report once a manager or an admin publishes it.</p>
          <div class="actions">
            <Button icon="upload" onClick={() => setFiles([])}>
              Upload a report
            </Button>
            <DialogButton icon="file" dialog={(close) => <MakeReportDialog projectUuid={uuid} onClose={close} />}>
              Make a report
            </DialogButton>
          </div>
        </div>
      )}
      {files && <UploadReportDialog projectUuid={uuid} files={files} onClose={() => setFiles(undefined)} />}
      <Loaded load={load}>
        {({ data }) =>
          data.length === 0 ? (
            <Empty icon="file" title="No reports yet">
              {!isStaff && <p>A report appears here once it is published.</p>}
            </Empty>
          ) : (
            <ul class="card flush rows">
              {data.map((report) => (
                <ReportRow key={report.id} projectUuid={uuid} report={report} onChanged={load.reload} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {isStaff && <ReleaseCheck projectUuid={uuid} />}
    </>
  );
}
