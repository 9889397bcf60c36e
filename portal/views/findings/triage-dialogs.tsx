import { useState } from 'preact/hooks';
import type { FindingStatus } from '../../../shared/domain/finding.ts';
import { type Level, ratingOf } from '../../../shared/domain/levels.ts';
import type { Body } from '../../api/types.ts';
import { LEVEL_LABELS, STAGE_LABELS, STATUS_LABELS, type Stage } from '../../text/labels.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Progress } from '../../ui/progress.tsx';
import { ColleagueSelect } from '../review/colleague-select.tsx';
import { deletion, restoration, triage } from './bulk-changes.ts';
import { useBulk } from './use-bulk.ts';
import { type Selection, subjectOf } from './use-selection.ts';

interface Props {
  selection: Selection;
  onClose(): void;
}

const KEEP = { '': 'Leave as it is' };
const DUE_CHOICES = { ...KEEP, set: 'Set a date', clear: 'Clear it' };

export function UpdateManyDialog({ selection, onClose }: Props) {
  const { share, run } = useBulk(selection);
  const [status, setStatus] = useState<FindingStatus | ''>('');
  const [risk, setRisk] = useState<Level | ''>('');
  const [stage, setStage] = useState<Stage | ''>('');
  const [due, setDue] = useState<keyof typeof DUE_CHOICES>('');
  const [day, setDay] = useState('');
  const [assignee, setAssignee] = useState('');

  async function update() {
    const body: Body<'updateFindings'> = risk ? ratingOf(risk) : {};
    if (status) body.status = status;
    if (stage) body.remediation_stage = stage === 'not_started' ? null : stage;
    if (due) body.due_date = due === 'set' ? day : null;
    if (assignee) body.assignee_id = assignee === 'nobody' ? null : assignee;
    if (Object.keys(body).length === 0) throw new Error('Choose at least one thing to change.');
    await run(triage(body));
  }

  return (
    <FormDialog title={`Triage ${subjectOf(selection)}`} submit="Apply" action={update} onClose={onClose}>
      <fieldset class="field-grid" disabled={share !== undefined}>
        <Select
          label="Status"
          hint="The client sees all but drafts."
          value={status}
          options={{ ...KEEP, ...STATUS_LABELS }}
          onChange={setStatus}
        />
        <Select
          label="Risk"
          hint="Sets impact and probability."
          value={risk}
          options={{ ...KEEP, ...LEVEL_LABELS }}
          onChange={setRisk}
        />
        <Select label="Remediation stage" value={stage} options={{ ...KEEP, ...STAGE_LABELS }} onChange={setStage} />
        <Select label="Due date" value={due} options={DUE_CHOICES} onChange={setDue} />
        <ColleagueSelect
          label="Assignee"
          projectUuid={selection.projectUuid}
          others={{ ...KEEP, nobody: 'Nobody' }}
          value={assignee}
          onChange={setAssignee}
        />
        {due === 'set' && <TextField required label="Due on" type="date" value={day} onChange={setDay} />}
      </fieldset>
      {share !== undefined && <Progress label="Updating…" share={share} />}
    </FormDialog>
  );
}

export function DeleteManyDialog({ selection, onClose }: Props) {
  const { share, run } = useBulk(selection);
  return (
    <FormDialog
      danger
      title={`Delete ${subjectOf(selection)}?`}
      submit="Delete"
      action={() => run(deletion)}
      onClose={onClose}
    >
      <p class="muted">A deleted finding can be restored from the bin for 30 days. No later scan brings it back.</p>
      {share !== undefined && <Progress label="Deleting…" share={share} />}
    </FormDialog>
  );
}

export function RestoreManyDialog({ selection, onClose }: Props) {
  const { share, run } = useBulk(selection);
  return (
    <FormDialog
      title={`Restore ${subjectOf(selection)}?`}
      submit="Restore"
      action={() => run(restoration)}
      onClose={onClose}
    >
      <p class="muted">A finding comes back as it was. Unless it is a draft, the client sees it again.</p>
      {share !== undefined && <Progress label="Restoring…" share={share} />}
    </FormDialog>
  );
}
