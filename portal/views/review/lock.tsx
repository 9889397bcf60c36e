import { call } from '../../api/call.ts';
import type { Finding, Project } from '../../api/types.ts';
import { useRights } from '../../session/me.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { Notice } from '../../ui/notice.tsx';

/** Whether the API would refuse this user a change to the finding's content. */
export function useIsLocked(project: Project, status: Finding['status']): boolean {
  const { isStaff, isManagement } = useRights();
  return isStaff && !isManagement && project.review_required && status !== 'draft';
}

interface Props {
  finding: Finding;
  onUnlocked(saved: { data: Finding; etag: string | undefined }): void;
}

export function LockNotice({ finding: { uuid, title }, onUnlocked }: Props) {
  const unlock = () => call('updateFinding', { path: { finding_uuid: uuid }, body: { status: 'draft' } });
  return (
    <Notice tone="warning">
      <div class="spread wraps">
        <span class="grows">
          This finding is released, and its project requires review. To change its text, rating, hosts or evidence, put
          it back to draft. Its stage, due date, reference, assignee and notes can be changed as it is.
        </span>
        <ConfirmButton
          question={`Put “${title}” back to draft?`}
          consequence="The client stops seeing it, and sees it again once a colleague has approved it."
          submit="Put back to draft"
          action={() => unlock().then(onUnlocked)}
        >
          Put back to draft
        </ConfirmButton>
      </div>
    </Notice>
  );
}
