import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { UploadDialog } from '../pending/upload-dialog.tsx';

const ZONE = { label: 'Drop a report here, or choose a file', hint: 'Word or PDF, up to 10 MB', accept: '.docx,.pdf' };

export function UploadReportDialog({
  projectUuid,
  files,
  onClose,
}: {
  projectUuid: string;
  files: File[];
  onClose(): void;
}) {
  return (
    <UploadDialog
      title="Upload a finished report"
      submit="Upload"
      link={links.project(projectUuid, 'reports')}
      files={files}
      zone={ZONE}
      send={(file, watch) => call('uploadReport', { path: { project_uuid: projectUuid }, file, ...watch })}
      onClose={onClose}
    />
  );
}
