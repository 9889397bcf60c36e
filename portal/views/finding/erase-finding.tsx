import { call } from '../../api/call.ts';
import type { Finding } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { EraseDialog } from '../../ui/erase-dialog.tsx';
import { toast } from '../../ui/toast.tsx';

/** Without `finding`, it is one that was deleted, and of which the API says nothing. */
export function EraseFinding({ uuid, finding }: { uuid: string; finding?: Finding }) {
  const { administers } = useRights();
  const { go } = useNavigation();
  if (!administers) return null;
  const name = finding ? `“${finding.title}”` : 'this deleted finding';

  async function erase() {
    await call('deleteFinding', { path: { finding_uuid: uuid }, query: { purge: true } });
    go(finding ? links.project(finding.project.uuid) : links.projects);
    toast('The finding is erased.');
  }

  const dialog = (close: () => void) => (
    <EraseDialog title={`Erase ${name}?`} label="Confirmation" expected="erase" erase={erase} onClose={close}>
      Its text, history, evidence, comments and retests are destroyed. Reports that were made earlier keep it.
    </EraseDialog>
  );
  return (
    <DialogButton kind="quiet" dialog={dialog}>
      Erase this finding
    </DialogButton>
  );
}
