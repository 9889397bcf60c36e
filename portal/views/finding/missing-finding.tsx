import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import { useRights } from '../../session/me.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { NotFound } from '../../ui/not-found.tsx';
import { toast } from '../../ui/toast.tsx';
import { EraseFinding } from './erase-finding.tsx';

export async function restoreFinding(uuid: string): Promise<void> {
  const { data } = await call('restoreFinding', { path: { finding_uuid: uuid } }).catch((error) => {
    throw hasStatus(error, 404) ? new Error('There is no such finding that you can restore.') : error;
  });
  toast(`Finding ${data.number} restored.`);
}

/** The API does not say whether a finding is deleted or was never there, so restoring is offered either way. */
export function MissingFinding({ uuid, onRestored }: { uuid: string; onRestored(): void }) {
  const { edits } = useRights();
  return (
    <NotFound>
      {edits && (
        <ActionButton kind="quiet" action={() => restoreFinding(uuid).then(onRestored)}>
          If it was deleted, restore it
        </ActionButton>
      )}
      <EraseFinding uuid={uuid} />
    </NotFound>
  );
}
