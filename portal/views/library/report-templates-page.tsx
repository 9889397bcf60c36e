import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import { saveLink } from '../../api/save-file.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { useEndings } from '../../state/use-task.ts';
import { formatMoment, formatSize } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Listing } from '../../ui/listing.tsx';
import { UploadDialog } from '../pending/upload-dialog.tsx';
import { LibraryHeader } from './library-header.tsx';

const ZONE = { label: 'Drop a template here, or choose a file', hint: 'A Word file of up to 10 MB', accept: '.docx' };

const saveStarter = async () => saveLink((await call('getStarterTemplate', { query: { redirect: false } })).data.url);

export function ReportTemplatesPage() {
  const { publishes } = useRights();
  const load = useLoad((signal) => call('listReportTemplates', { signal }), [useEndings(links.reportTemplates)]);

  return (
    <>
      <LibraryHeader current={links.reportTemplates}>
        <ActionButton icon="download" action={saveStarter}>
          Download the starter
        </ActionButton>
        {publishes && (
          <DialogButton kind="primary" icon="upload" dialog={(close) => <UploadTemplateDialog onClose={close} />}>
            Upload a template
          </DialogButton>
        )}
      </LibraryHeader>
      <Listing
        label="Report templates"
        load={load}
        keyOf={({ id }) => id}
        empty={
          <Empty icon="file" title="Reports use the built-in design">
            <p>For Word reports in your firm's own style, restyle the starter in Word and upload it.</p>
          </Empty>
        }
        columns={[
          { header: 'Name', kind: 'title', cell: ({ name }) => <strong>{name}</strong> },
          { header: 'Size', kind: 'minor', cell: ({ size }) => formatSize(size) },
          { header: 'Uploaded', cell: ({ created_at }) => formatMoment(created_at) },
          publishes && {
            header: 'Actions',
            kind: 'actions',
            cell: ({ id, name }) => (
              <ConfirmButton
                kind="quiet"
                icon="trash"
                label={`Delete ${name}`}
                question={`Delete “${name}”?`}
                consequence="It cannot be restored. Reports that were made with it stay."
                submit="Delete"
                action={() => call('deleteReportTemplate', { path: { template_id: id } }).then(load.reload)}
              />
            ),
          },
        ]}
      />
    </>
  );
}

function UploadTemplateDialog({ onClose }: { onClose(): void }) {
  const [names, setNames] = useState(new Map<File, string>());
  const nameOf = (file: File) => names.get(file) ?? file.name.replace(/\.docx$/i, '');
  return (
    <UploadDialog
      title="Upload a report template"
      submit="Upload"
      link={links.reportTemplates}
      files={[]}
      zone={ZONE}
      fieldsOf={(file) => (
        <TextField label="Name" value={nameOf(file)} onChange={(name) => setNames(new Map(names).set(file, name))} />
      )}
      send={(file, watch) => call('createReportTemplate', { body: { name: nameOf(file) }, file, ...watch })}
      onClose={onClose}
    />
  );
}
