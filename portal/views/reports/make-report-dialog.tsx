import { useState } from 'preact/hooks';
import type { ReportFormat, ReportKind, ReportOptions } from '../../../shared/domain/report.ts';
import type { Language } from '../../../shared/domain/settings.ts';
import { call } from '../../api/call.ts';
import { saveLink } from '../../api/save-file.ts';
import { links } from '../../links.ts';
import { useAction } from '../../state/use-action.ts';
import { useLoad } from '../../state/use-load.ts';
import { useTask } from '../../state/use-task.ts';
import { FORMAT_LABELS } from '../../text/labels.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, optionsOf, Select, TextField } from '../../ui/fields.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { CallProgress } from '../../ui/progress.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { DraftsNotice } from './drafts-notice.tsx';
import { FindingChoice } from './finding-choice.tsx';
import { KIND_HINTS, KIND_LABELS, LANGUAGE_LABELS, SORT_LABELS } from './report-labels.ts';
import { ReportPreview } from './report-preview.tsx';

interface Props {
  projectUuid: string;
  onClose(): void;
}

interface Choices {
  kind: ReportKind;
  format: ReportFormat;
  template_id: string;
  title: string;
  version: string;
  language: Language | '';
  sort: ReportOptions['sort'];
  include_drafts: boolean;
  isSelection: boolean;
  finding_uuids: string[];
}

const USUAL: Choices = {
  kind: 'full',
  format: 'pdf',
  template_id: '',
  title: '',
  version: '',
  language: '',
  sort: 'risk',
  include_drafts: false,
  isSelection: false,
  finding_uuids: [],
};

const takesTemplate = ({ kind, format }: Choices) => kind === 'full' && format === 'docx';

function requestOf(choices: Choices) {
  const { isSelection, finding_uuids, template_id, language, ...options } = choices;
  if (isSelection && finding_uuids.length === 0) throw new Error('Choose at least one finding.');
  return {
    ...options,
    language: language || null,
    template_id: takesTemplate(choices) && template_id ? Number(template_id) : null,
    finding_uuids: isSelection ? finding_uuids : null,
  };
}

export function MakeReportDialog({ projectUuid, onClose }: Props) {
  const { values, changes, bind } = useFields(USUAL);
  const [previewed, setPreviewed] = useState<ReturnType<typeof requestOf>>();
  const [triedWith, setTriedWith] = useState(changes);
  const task = useTask();
  const templates = useLoad((signal) => call('listReportTemplates', { signal }), []);
  const path = { project_uuid: projectUuid };

  async function make() {
    const body = requestOf(values);
    await task.run({
      label: `Making a ${FORMAT_LABELS[values.format]} report`,
      link: links.project(projectUuid, 'reports'),
      work: (watch) => call('createReport', { path, body, ...watch }),
      done: () => 'The report is ready. It is not published.',
    });
  }

  // Only a word processor can show a house template.
  const preview = useAction(async () => {
    setTriedWith(changes);
    const body = requestOf(values);
    if (body.template_id === null) return setPreviewed(body);
    saveLink((await call('previewReport', { path, body })).data.url);
  });

  function setDrafts(included: boolean) {
    bind('include_drafts').onChange(included);
    // A chosen draft would go out of sight, and then be refused.
    if (!included) bind('finding_uuids').onChange([]);
  }

  function close() {
    task.cancel();
    onClose();
  }

  return (
    <>
      <FormDialog
        title="Make a report"
        submit="Make report"
        action={make}
        onClose={close}
        besides={
          <Button busy={preview.busy} onClick={preview.run}>
            {takesTemplate(values) && values.template_id ? 'Download a preview' : 'Preview'}
          </Button>
        }
      >
        <Select label="Kind" options={KIND_LABELS} hint={KIND_HINTS[values.kind]} {...bind('kind')} />
        <div class="field-pairs">
          <TextField
            label="Title"
            placeholder={values.kind === 'attestation' ? '' : "The project's name"}
            {...bind('title')}
          />
          <TextField label="Version" {...bind('version')} />
          <Select label="Format" options={FORMAT_LABELS} {...bind('format')} />
          <Select label="Language" options={{ '': "The firm's usual", ...LANGUAGE_LABELS }} {...bind('language')} />
          {values.kind !== 'attestation' && <Select label="Order" options={SORT_LABELS} {...bind('sort')} />}
          {takesTemplate(values) && (
            <Select
              label="Template"
              options={optionsOf(templates.value?.data ?? [], 'The built-in style')}
              error={templates.error?.message}
              {...bind('template_id')}
            />
          )}
        </div>
        <Checkbox
          label="Include drafts (it can then not be published)"
          {...bind('include_drafts')}
          onChange={setDrafts}
        />
        <Checkbox label="Only some of the findings" {...bind('isSelection')} />
        {values.isSelection ? (
          <FindingChoice projectUuid={projectUuid} withDrafts={values.include_drafts} {...bind('finding_uuids')} />
        ) : (
          <DraftsNotice projectUuid={projectUuid} included={values.include_drafts} />
        )}
        {triedWith === changes && <ErrorNotice error={preview.error} />}
        {task.progress && <CallProgress progress={task.progress} working="Making the report…" />}
      </FormDialog>
      {previewed && (
        <ReportPreview projectUuid={projectUuid} request={previewed} onClose={() => setPreviewed(undefined)} />
      )}
    </>
  );
}
