import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import { useAction } from '../../state/use-action.ts';
import { STAGE_LABELS, STATUS_LABELS } from '../../text/labels.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Notice } from '../../ui/notice.tsx';
import { readable } from '../history/readable.ts';
import { CategoriesField } from './categories-field.tsx';
import { CvssField } from './cvss-field.tsx';
import { ExtraFields } from './extra-fields.tsx';
import { faultOf } from './extra-values.ts';
import { complaintsOf } from './field-errors.ts';
import { bodyOf, changedFields, type FormValues } from './form-values.ts';
import { HostsField } from './hosts-field.tsx';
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
  values: FormValues;
  draft: { isEdited: boolean; wasRestored: boolean };
  onChange(changes: Partial<FormValues>): void;
  onSave(): Promise<void>;
  onDiscard(): void;
  /** Shown beside the buttons. */
  children?: ComponentChildren;
}

export function FindingForm({ name, values, draft, onChange, onSave, onDiscard, children }: Props) {
  const { run, busy, error } = useAction(async () => {
    const fault = faultOf(values.extra_fields);
    if (fault) throw new Error(fault);
    await onSave();
  });
  const [discarding, setDiscarding] = useState(false);
  const complaints = complaintsOf(error);
  const bind = binder(values, onChange, complaints);

  return (
    <>
      <Form onSubmit={run}>
        {draft.wasRestored && <Notice tone="warning">These are your unsaved changes from earlier.</Notice>}
        {/* Locked during a save, since anything typed then would be dropped once it succeeds. */}
        <fieldset class="columns" disabled={busy}>
          <div class="card sheet stack">
            <TextField {...bind('title')} required />
            <TextFields bind={bind} names={TEXT_FIELDS.slice(0, 1)} />
            <HostsField {...bind('affected_hosts')} complaints={complaints} />
            <TextFields bind={bind} names={TEXT_FIELDS.slice(1)} />
            <ExtraFields {...bind('extra_fields')} />
          </div>
          <div class="card stack">
            <Select {...bind('status')} options={STATUS_LABELS} hint="The client sees all but drafts." />
            <RatingFields bind={bind} />
            <CvssField {...bind('cvss')} scoreError={complaints.get('cvss_score')} />
            <Select {...bind('remediation_stage')} options={STAGE_LABELS} />
            <TextField {...bind('due_date')} type="date" />
            <CategoriesField {...bind('categories')} />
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
          action={async () => onDiscard()}
          onClose={() => setDiscarding(false)}
        >
          <p class="muted">What you typed here has not been saved.</p>
        </FormDialog>
      )}
    </>
  );
}
