import { call } from '../../api/call.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import type { User } from './user-dialog.tsx';

export function RemoveUserDialog({ user, backTo, onClose }: { user: User; backTo: string; onClose(): void }) {
  const { go } = useNavigation();

  async function remove() {
    await call('deleteUser', { path: { user_id: user.id } });
    go(backTo);
    toast(`${user.name} is removed.`);
  }

  return (
    <FormDialog danger title={`Remove ${user.name}?`} submit="Remove" action={remove} onClose={onClose}>
      <p class="muted">They are signed out at once, and their keys stop working. What they wrote stays.</p>
    </FormDialog>
  );
}
