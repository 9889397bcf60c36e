import { useState } from 'preact/hooks';
import type { ReportFormat } from '../../../shared/domain/report.ts';
import { call } from '../../api/call.ts';
import { useLoad } from '../../state/use-load.ts';
import { FORMAT_LABELS } from '../../text/labels.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, Select } from '../../ui/fields.tsx';
import { toast } from '../../ui/toast.tsx';

interface Props {
  projectUuid: string;
  onChanged(): void;
  onClose(): void;
}

export function MakeReportDialog({ projectUuid, onChanged, onClose }: Props) {
  const [format, setFormat] = useState<ReportFormat>('pdf');
  const [templateId, setTemplateId] = useState('');
  const [drafts, setDrafts] = useState(false);
  const templates = useLoad((signal) => call('listReportTemplates', { signal }), []);
  const styles = Object.fromEntries((templates.value?.data ?? []).map(({ id, name }) => [id, name]));

  async function make() {
    const body = { format, include_drafts: drafts, template_id: format === 'docx' ? templateId : null };
    await call('createReport', { path: { project_uuid: projectUuid }, body });
    toast('The report is ready.');
    onChanged();
  }

  return (
    <FormDialog title="Make a report" submit="Make report" action={make} onClose={onClose}>
      <Select label="Format" value={format} options={FORMAT_LABELS} onChange={setFormat} />
      {format === 'docx' && (
        <Select<string>
          label="Template"
          value={templateId}
          options={{ '': 'The built-in style', ...styles }}
          error={templates.error?.message}
          onChange={setTemplateId}
        />
      )}
      <Checkbox label="Include drafts (it can then not be published)" value={drafts} onChange={setDrafts} />
    </FormDialog>
  );
}
