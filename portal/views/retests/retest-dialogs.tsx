import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import { useDraft } from '../../state/use-draft.ts';
import { VERDICT_LABELS, type Verdict } from '../../text/labels.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Select, TextArea } from '../../ui/fields.tsx';
import { toast } from '../../ui/toast.tsx';

interface Props {
  finding: { uuid: string; title: string };
  onDone(): void;
  onClose(): void;
}

export function RequestRetestDialog({ finding, onDone, onClose }: Props) {
  const note = useDraft(`retest.${finding.uuid}`, '', { label: `Retest request for “${finding.title}”` });

  async function request() {
    await call('requestRetest', { path: { finding_uuid: finding.uuid }, body: { note: note.value } });
    note.discard();
    toast('Retest requested.');
    onDone();
  }

  return (
    <FormDialog
      title={`Ask for a retest of “${finding.title}”`}
      submit="Send request"
      action={request}
      onClose={onClose}
    >
      <TextArea
        label="Note"
        hint="What was changed, and where it is deployed."
        value={note.value}
        onChange={note.set}
      />
    </FormDialog>
  );
}

export function AnswerRetestDialog({ finding, retestId, onDone, onClose }: Props & { retestId: number }) {
  const [verdict, setVerdict] = useState<Verdict | ''>('');
  const note = useDraft(`verdict.${finding.uuid}`, '', { label: `Verdict on “${finding.title}”` });

  async function answer() {
    if (!verdict) throw new Error('Choose a verdict.');
    const path = { finding_uuid: finding.uuid, retest_id: retestId };
    await call('answerRetest', { path, body: { verdict, note: note.value } });
    note.discard();
    toast('Verdict saved.');
    onDone();
  }

  return (
    <FormDialog title={`Give a verdict on “${finding.title}”`} submit="Save verdict" action={answer} onClose={onClose}>
      <Select
        label="Verdict"
        hint="It sets the finding's remediation stage, and cannot be changed."
        value={verdict}
        options={{ '': 'Choose…', ...VERDICT_LABELS }}
        onChange={setVerdict}
      />
      <TextArea label="Note" hint="The client sees this." value={note.value} onChange={note.set} />
    </FormDialog>
  );
}
