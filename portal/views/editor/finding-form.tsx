import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { SHARED_TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import type { Finding, Project } from '../../api/types.ts';
import { type Pictures, WritingContext } from '../../markdown/writing.ts';
import { useAction } from '../../state/use-action.ts';
import { usePageDrop } from '../../state/use-page-drop.ts';
import { STAGE_LABELS, STATUS_LABELS } from '../../text/labels.ts';
import { useNames } from '../../text/use-names.ts';
import { StaffOnlyBadge } from '../../ui/badges.tsx';
import { Button } from '../../ui/button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { type Control, Select, TextField } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Notice } from '../../ui/notice.tsx';
import { toast } from '../../ui/toast.tsx';
import { useLinkedField } from '../../ui/use-linked-field.ts';
import { illustratedTexts } from '../finding/finding-writing.ts';
import { readable } from '../history/readable.ts';
import { ColleagueSelect } from '../review/colleague-select.tsx';
import { useIsLocked } from '../review/lock.tsx';
import { CategoriesField } from './categories-field.tsx';
import { CvssField } from './cvss-field.tsx';
import { ExtraFields } from './extra-fields.tsx';
import { faultOf } from './extra-values.ts';
import { complaintsOf } from './field-errors.ts';
import { bodyOf, changedFields, type FormValues } from './form-values.ts';
import { HostsField } from './hosts-field.tsx';
import { MarkdownField } from './markdown-field.tsx';
import { binder, RatingFields, TextFields } from './write-up-fields.tsx';

/** Each changed field under its name, for someone who can no longer reach the form. */
export function unsavedText(base: FormValues, values: FormValues): string {
  return Object.entries(bodyOf(values, changedFields(base, values)))
    .map(([name, value]) => readable(name, value))
    .map(({ label, text }) => `${label}:\n${text}`)
    .join('\n\n');
}

interface Props {
  /** Of the finding, as part of a sentence. */
  name: string;
  project: Project;
  /** Absent until the finding is stored. */
  stored: (Pick<Finding, 'number' | 'status'> & Partial<Pick<Finding, 'assignee'>>) | undefined;
  pictures: Pictures;
  values: FormValues;
  draft: { isEdited: boolean; wasRestored: boolean };
  onChange(changes: Partial<FormValues>): void;
  onSave(): Promise<void>;
  onDiscard(): Promise<void>;
  /** Shown beside the buttons. */
  children?: ComponentChildren;
}

export function FindingForm(props: Props) {
  const { name, project, stored, pictures, values, draft, onChange, onSave, onDiscard, children } = props;
  const { run, busy, error } = useAction(async () => {
    const fault = faultOf(values.extra_fields);
    if (fault) throw new Error(fault);
    await onSave();
  });
  const [discarding, setDiscarding] = useState(false);
  const complaints = complaintsOf(error);
  const bind = binder(values, onChange, complaints);
  const isReleased = stored !== undefined && stored.status !== 'draft';
  const isLocked = useIsLocked(project, stored?.status ?? 'draft');
  const writing = {
    names: useNames(project),
    pictures: isLocked ? { ...pictures, upload: undefined } : pictures,
    texts: illustratedTexts(values),
    finding: stored && { number: stored.number, reference: values.reference.trim() },
  };
  useLinkedField();
  // The browser would leave the form to show the file.
  usePageDrop(() => toast('Drop a picture into the text that it belongs in.', { failed: true }), true);

  return (
    <>
      <Form onSubmit={run}>
        {draft.wasRestored && <Notice tone="warning">These are your unsaved changes from earlier.</Notice>}
        {/* Locked during a save, since anything typed then would be dropped once it succeeds. */}
        <fieldset class="columns" disabled={busy}>
          <div class="stack">
            <fieldset class="card sheet stack" disabled={isLocked}>
              <WritingContext.Provider value={writing}>
                <TextField {...bind('title')} required />
                <TextFields bind={bind} names={SHARED_TEXT_FIELDS.slice(0, 1)} />
                {!isLocked && (
                  <small class="about-pictures">
                    Paste or drop a screenshot into a text to place it there.
                    {isReleased && ' It is stored at once, and the client can see it before you save.'}
                  </small>
                )}
                <HostsField {...bind('affected_hosts')} complaints={complaints} />
                <TextFields bind={bind} names={SHARED_TEXT_FIELDS.slice(1)} />
                <ExtraFields {...bind('extra_fields')} />
              </WritingContext.Provider>
            </fieldset>
            <div class="card sheet stack tight staff-only">
              <MarkdownField {...bind('internal_notes')} />
              <small>
                <StaffOnlyBadge /> They reach no client and no report.
              </small>
            </div>
          </div>
          <div class="card stack">
            <StatusField {...bind('status')} awaitsApproval={project.review_required && !isReleased} />
            <fieldset class="stack" disabled={isLocked}>
              <RatingFields bind={bind} />
              <CvssField {...bind('cvss')} scoreError={complaints.get('cvss_score')} />
            </fieldset>
            <Select {...bind('remediation_stage')} options={STAGE_LABELS} />
            <TextField {...bind('due_date')} type="date" />
            <TextField {...bind('reference')} hint="Stands in place of its number." />
            <ColleagueSelect
              {...bind('assignee_id')}
              hint="Only staff see this."
              projectUuid={project.uuid}
              others={{ '': 'Nobody' }}
              current={stored?.assignee}
            />
            <fieldset disabled={isLocked}>
              <CategoriesField {...bind('categories')} />
            </fieldset>
          </div>
        </fieldset>
        <div class="action-bar">
          {error && <Notice tone="bad">{[...complaints.values()].join(' ') || error.message}</Notice>}
          {children}
          <div class="actions end">
            <Button onClick={draft.isEdited ? () => setDiscarding(true) : onDiscard}>Cancel</Button>
            <Button kind="primary" busy={busy}>
              Save finding
            </Button>
          </div>
        </div>
      </Form>
      {discarding && (
        <FormDialog
          danger
          title={`Discard your changes to ${name}?`}
          submit="Discard"
          action={onDiscard}
          onClose={() => setDiscarding(false)}
        >
          <p class="muted">What you typed here has not been saved.</p>
        </FormDialog>
      )}
    </>
  );
}

function StatusField({ awaitsApproval, ...control }: Control<Finding['status']> & { awaitsApproval: boolean }) {
  if (!awaitsApproval) return <Select {...control} options={STATUS_LABELS} hint="The client sees all but drafts." />;
  // The form may hold another status, from before review was required.
  const offered = ['draft' as const, control.value];
  return (
    <Select
      {...control}
      options={new Map(offered.map((status) => [status, STATUS_LABELS[status]]))}
      hint="It leaves draft once a colleague approves it. Save it, then ask for a review."
    />
  );
}
