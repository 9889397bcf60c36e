import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { TextField } from '../../ui/fields.tsx';
import { UploadDialog } from '../pending/upload-dialog.tsx';

const ZONE = { label: 'Drop a report here, or choose a file', hint: 'Word or PDF, up to 500 MB', accept: '.docx,.pdf' };

export function UploadReportDialog({
  projectUuid,
  files,
  onClose,
}: {
  projectUuid: string;
  files: File[];
  onClose(): void;
}) {
  const [namings, setNamings] = useState(new Map<File, { title?: string; version?: string }>());
  const bind = (file: File, name: 'title' | 'version') => ({
    value: namings.get(file)?.[name] ?? '',
    onChange: (value: string) => setNamings(new Map(namings).set(file, { ...namings.get(file), [name]: value })),
  });
  const path = { project_uuid: projectUuid };

  return (
    <UploadDialog
      title="Upload a finished report"
      submit="Upload"
      link={links.project(projectUuid, 'reports')}
      files={files}
      zone={ZONE}
      fieldsOf={(file) => (
        <div class="field-pairs">
          <TextField label="Title" {...bind(file, 'title')} />
          <TextField label="Version" {...bind(file, 'version')} />
        </div>
      )}
      send={(file, watch) => call('uploadReport', { path, body: namings.get(file) ?? {}, file, ...watch })}
      onClose={onClose}
    />
  );
}
