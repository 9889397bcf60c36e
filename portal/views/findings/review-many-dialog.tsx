import { useState } from 'preact/hooks';
import type { ReviewAction } from '../../../shared/domain/review.ts';
import { REVIEW_ACTION_LABELS } from '../../text/labels.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Select } from '../../ui/fields.tsx';
import { Progress } from '../../ui/progress.tsx';
import { ReviewFields, useReviewInput } from '../review/review-fields.tsx';
import { review } from './bulk-changes.ts';
import { useBulk } from './use-bulk.ts';
import { type Selection, subjectOf } from './use-selection.ts';

export function ReviewManyDialog({ selection, onClose }: { selection: Selection; onClose(): void }) {
  const { share, run } = useBulk(selection);
  const areRequested = selection.findings.every(({ review_state }) => review_state === 'requested');
  const [action, setAction] = useState<ReviewAction>(areRequested ? 'approve' : 'request');
  const input = useReviewInput('many', 'Note on a review of several findings');

  async function send() {
    await run(review(input.bodyOf(action)));
    input.discard();
  }

  return (
    <FormDialog
      title={`Review of ${subjectOf(selection)}`}
      submit={REVIEW_ACTION_LABELS[action]}
      action={send}
      onClose={onClose}
    >
      <fieldset class="stack" disabled={share !== undefined}>
        <Select label="Action" value={action} options={REVIEW_ACTION_LABELS} onChange={setAction} />
        <ReviewFields action={action} projectUuid={selection.projectUuid} input={input} />
      </fieldset>
      {share !== undefined && <Progress label="Sending…" share={share} />}
    </FormDialog>
  );
}
