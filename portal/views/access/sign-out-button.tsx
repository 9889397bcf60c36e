import { signOut } from '../../session/sign-in.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { useOwnDrafts } from '../pending/unsaved-text.tsx';

export function SignOutButton() {
  const unsaved = useOwnDrafts();
  if (unsaved.length === 0) {
    return (
      <ActionButton kind="quiet" action={signOut}>
        Sign out
      </ActionButton>
    );
  }

  const confirm = (close: () => void) => (
    <FormDialog
      danger
      title="Sign out and lose your text?"
      submit="Discard and sign out"
      action={signOut}
      onClose={close}
    >
      <p class="muted">This is not saved yet:</p>
      <ul class="lines">
        {unsaved.map(({ id, label }) => (
          <li key={id}>{label}</li>
        ))}
      </ul>
    </FormDialog>
  );
  return (
    <DialogButton kind="quiet" dialog={confirm}>
      Sign out
    </DialogButton>
  );
}
