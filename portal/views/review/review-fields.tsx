import { useState } from 'preact/hooks';
import type { ReviewAction } from '../../../shared/domain/review.ts';
import { useMe } from '../../session/me.ts';
import { useDraft } from '../../state/use-draft.ts';
import { TextArea } from '../../ui/fields.tsx';
import { ColleagueSelect } from './colleague-select.tsx';
import type { Colleague } from './use-colleagues.ts';

export interface ReviewBody {
  action: ReviewAction;
  reviewer_id?: string;
  note?: string;
}

export function useReviewInput(draftName: string, label: string, lastReviewer?: Colleague) {
  const note = useDraft(`review.${draftName}`, '', { label });
  const [reviewer, setReviewer] = useState(String(lastReviewer?.id ?? ''));
  const bodyOf = (action: ReviewAction): ReviewBody => ({
    action,
    reviewer_id: (action === 'request' && reviewer) || undefined,
    note: note.value.trim() === '' ? undefined : note.value,
  });
  return { note, lastReviewer, reviewer, setReviewer, bodyOf, discard: note.discard };
}

interface Props {
  action: ReviewAction;
  projectUuid: string | undefined;
  input: ReturnType<typeof useReviewInput>;
}

export function ReviewFields({ action, projectUuid, input: { note, lastReviewer, reviewer, setReviewer } }: Props) {
  const me = useMe();
  return (
    <>
      {action === 'request' && (
        <ColleagueSelect
          label="Reviewer"
          name="reviewer_id"
          projectUuid={projectUuid}
          others={{ '': 'Anyone on the project' }}
          current={lastReviewer}
          exceptId={me.id}
          value={reviewer}
          onChange={setReviewer}
        />
      )}
      {action === 'approve' && <p class="muted">Approval sets the status to Done, which the client sees.</p>}
      <TextArea
        label={action === 'request_changes' ? 'What should change' : 'Note'}
        name="note"
        hint="Optional. It becomes an internal comment."
        value={note.value}
        onChange={note.set}
      />
    </>
  );
}
