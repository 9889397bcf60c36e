import { call } from '../../api/call.ts';
import { saveLink } from '../../api/save-file.ts';
import type { Item } from '../../api/types.ts';
import { useRights } from '../../session/me.ts';
import { counted, formatMoment, formatSize } from '../../text/format.ts';
import { FORMAT_LABELS } from '../../text/labels.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Badge } from '../../ui/badges.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Notice } from '../../ui/notice.tsx';
import { KIND_LABELS } from './report-labels.ts';

interface Props {
  projectUuid: string;
  report: Item<'listReports'>;
  onChanged(): void;
}

export function ReportRow({ projectUuid, report, onChanged }: Props) {
  const { isStaff, publishes } = useRights();
  const path = { project_uuid: projectUuid, report_id: report.id };
  const problems = report.problem_count ? counted(report.problem_count, 'problem') : undefined;
  // The dialog has warned of any problems by then.
  const setPublished = (published: boolean) =>
    call('publishReport', { path, body: { published, force: true } }).then(onChanged);

  const name = `${FORMAT_LABELS[report.format]} report of ${formatMoment(report.created_at)}`;

  const facts = [
    report.kind ? `${KIND_LABELS[report.kind]}, ${FORMAT_LABELS[report.format]}` : report.uploaded && report.filename,
    report.findings_count !== null && counted(report.findings_count, 'finding'),
    report.user.name,
    formatMoment(report.created_at),
    formatSize(report.size),
  ];

  async function download() {
    const { data } = await call('downloadReport', { path, query: { redirect: false } });
    saveLink(data.url);
  }

  const confirmPublishing = (close: () => void) => (
    <FormDialog
      title={`Publish the ${name}?`}
      submit={problems ? 'Publish anyway' : 'Publish'}
      danger={problems !== undefined}
      action={() => setPublished(true)}
      onClose={close}
    >
      {problems && (
        <Notice tone="warning">
          The release check found {problems} in this report. A report never changes, so put them right and make a new
          one.
        </Notice>
      )}
      <p class="muted">The client's users can then download it.</p>
    </FormDialog>
  );

  return (
    <li class="row">
      <Icon name="file" />
      <div class="grows">
        <div class="detail">
          <strong>{report.title ?? `${FORMAT_LABELS[report.format]} report`}</strong>
          {report.version && <Badge>Version {report.version}</Badge>}
          {isStaff && (report.published ? <Badge tone="good">Published</Badge> : <Badge>Not published</Badge>)}
          {report.includes_drafts && <Badge tone="warning">Includes drafts</Badge>}
          {problems && <Badge tone="bad">{problems}</Badge>}
          {report.problem_count === 0 && <Badge tone="good">No problems found</Badge>}
        </div>
        <small>{facts.filter(Boolean).join(' · ')}</small>
      </div>
      <div class="actions">
        {publishes && report.published && <ActionButton action={() => setPublished(false)}>Withdraw</ActionButton>}
        {publishes && !report.published && !report.includes_drafts && (
          <DialogButton dialog={confirmPublishing}>Publish</DialogButton>
        )}
        <ActionButton icon="download" action={download}>
          Download
        </ActionButton>
        {publishes && (
          <ConfirmButton
            kind="quiet"
            icon="trash"
            label={`Delete the ${name}`}
            question={`Delete the ${name}?`}
            consequence={`${report.published ? 'It is published, and the client loses it too. ' : ''}It cannot be restored afterwards.`}
            submit="Delete"
            action={() => call('deleteReport', { path }).then(onChanged)}
          />
        )}
      </div>
    </li>
  );
}
