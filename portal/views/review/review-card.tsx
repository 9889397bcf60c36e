import type { ReviewAction } from '../../../shared/domain/review.ts';
import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import type { Finding } from '../../api/types.ts';
import { useMe, useRights } from '../../session/me.ts';
import { REVIEW_ACTION_LABELS } from '../../text/labels.ts';
import { StaffOnlyBadge } from '../../ui/badges.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { toast } from '../../ui/toast.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { ColleagueSelect } from './colleague-select.tsx';
import { ReviewFields, useReviewInput } from './review-fields.tsx';

interface Subject {
  finding: Finding;
  /** Of the version on the screen. */
  etag: string | undefined;
  onChanged(): void;
}

const DONE: Record<ReviewAction, string> = {
  request: 'Review requested.',
  approve: 'Finding approved.',
  request_changes: 'Changes requested.',
};

function stateOf({ review_state, reviewer, review_requester, status }: Finding, isRequired: boolean): string {
  if (review_state === 'approved') return `${reviewer?.name} approved it.`;
  if (review_state === 'changes_requested') return `${reviewer?.name} asked ${review_requester?.name} for changes.`;
  if (review_state === 'requested') {
    return `${review_requester?.name} asked ${reviewer?.name ?? 'anyone on the project'} for a review.`;
  }
  return isRequired && status === 'draft'
    ? 'In this project, a finding reaches the client only once a colleague approves it.'
    : 'This version has not been reviewed.';
}

export function ReviewCard({ isRequired, ...subject }: Subject & { isRequired: boolean }) {
  const me = useMe();
  const { edits } = useRights();
  const { review_state, review_requester, assignee } = subject.finding;
  const isMineToAnswer = review_state === 'requested' && review_requester?.id !== me.id;

  const offer = (action: ReviewAction, text: string, kind?: 'primary') => (
    <DialogButton kind={kind} dialog={(close) => <ReviewDialog {...subject} action={action} onClose={close} />}>
      {text}
    </DialogButton>
  );

  return (
    <section class="card stack review" aria-label="Review">
      <div class="spread">
        <h2>Review</h2>
        <StaffOnlyBadge />
      </div>
      <p>{stateOf(subject.finding, isRequired)}</p>
      {edits && review_state !== 'approved' && (
        <div class="actions">
          {isMineToAnswer && offer('approve', 'Approve', 'primary')}
          {isMineToAnswer
            ? offer('request_changes', 'Ask for changes')
            : offer('request', review_state === 'requested' ? 'Ask someone else' : 'Ask for a review')}
        </div>
      )}
      <div class="spread assignee">
        <span class="muted">{assignee ? `Assigned to ${assignee.name}` : 'Not assigned'}</span>
        {edits && (
          <DialogButton kind="quiet" dialog={(close) => <AssignDialog {...subject} onClose={close} />}>
            Assign
          </DialogButton>
        )}
      </div>
    </section>
  );
}

function ReviewDialog(props: Subject & { action: ReviewAction; onClose(): void }) {
  const { finding, etag, action, onChanged, onClose } = props;
  const me = useMe();
  const { uuid, title, reviewer, project } = finding;
  const lastReviewer = reviewer && reviewer.id !== me.id ? reviewer : undefined;
  const input = useReviewInput(uuid, `Review note on “${title}”`, lastReviewer);

  async function send() {
    const ifMatch = action === 'approve' ? etag : undefined;
    try {
      await call('reviewFinding', { path: { finding_uuid: uuid }, body: input.bodyOf(action), ifMatch });
      input.discard();
      toast(DONE[action]);
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;
      // The dialog closes, or a second press would approve what nobody has read.
      toast('Not approved: the finding changed while you were reading it. Read it again.', { failed: true });
    }
    onChanged();
  }

  const text = REVIEW_ACTION_LABELS[action];
  return (
    <FormDialog title={`${text}: “${title}”`} submit={text} action={send} onClose={onClose}>
      <ReviewFields action={action} projectUuid={project.uuid} input={input} />
    </FormDialog>
  );
}

function AssignDialog({ finding, onChanged, onClose }: Subject & { onClose(): void }) {
  const { values, bind } = useFields({ assignee_id: String(finding.assignee_id ?? '') });
  const assign = () => call('updateFinding', { path: { finding_uuid: finding.uuid }, body: values }).then(onChanged);
  return (
    <FormDialog title={`Assign “${finding.title}”`} submit="Assign" action={assign} onClose={onClose}>
      <ColleagueSelect
        label="Assignee"
        projectUuid={finding.project.uuid}
        others={{ '': 'Nobody' }}
        current={finding.assignee}
        {...bind('assignee_id')}
      />
    </FormDialog>
  );
}
