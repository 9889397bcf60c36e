import { useState } from 'preact/hooks';
import type { ReportFormat } from '../../../shared/domain/report.ts';
import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useLoad } from '../../state/use-load.ts';
import { useTask } from '../../state/use-task.ts';
import { FORMAT_LABELS } from '../../text/labels.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, Select } from '../../ui/fields.tsx';
import { CallProgress } from '../../ui/progress.tsx';
import { DraftsNotice } from './drafts-notice.tsx';

interface Props {
  projectUuid: string;
  onClose(): void;
}

export function MakeReportDialog({ projectUuid, onClose }: Props) {
  const [format, setFormat] = useState<ReportFormat>('pdf');
  const [templateId, setTemplateId] = useState('');
  const [drafts, setDrafts] = useState(false);
  const task = useTask();
  const templates = useLoad((signal) => call('listReportTemplates', { signal }), []);
  const styles = Object.fromEntries((templates.value?.data ?? []).map(({ id, name }) => [id, name]));

  async function make() {
    const body = { format, include_drafts: drafts, template_id: format === 'docx' ? templateId : null };
    await task.run({
      label: `Making a ${FORMAT_LABELS[format]} report`,
      link: links.project(projectUuid, 'reports'),
      work: (watch) => call('createReport', { path: { project_uuid: projectUuid }, body, ...watch }),
      done: () => 'The report is ready. It is not published.',
    });
  }

  function close() {
    task.cancel();
    onClose();
  }

  return (
    <FormDialog title="Make a report" submit="Make report" action={make} onClose={close}>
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
      <DraftsNotice projectUuid={projectUuid} included={drafts} />
      {task.progress && <CallProgress progress={task.progress} working="Making the report…" />}
    </FormDialog>
  );
}
