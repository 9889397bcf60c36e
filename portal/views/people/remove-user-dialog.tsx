import { call } from '../../api/call.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { counted } from '../../text/format.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { toast } from '../../ui/toast.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { useKeysForOthers } from './keys-for-others.tsx';
import type { User } from './user-dialog.tsx';

export function RemoveUserDialog({ user, backTo, onClose }: { user: User; backTo: string; onClose(): void }) {
  const { go } = useNavigation();
  const made = useKeysForOthers(user.id);
  const { values, bind } = useFields({ revoke_created_keys: true });

  async function remove() {
    if (!made.value) throw new Error('It is not known yet which keys they made. Nothing was removed.');
    await call('deleteUser', { path: { user_id: user.id }, query: values });
    go(backTo);
    toast(`${user.name} is removed.`);
  }

  return (
    <FormDialog danger title={`Remove ${user.name}?`} submit="Remove" action={remove} onClose={onClose}>
      <p class="muted">They are signed out at once, and their keys stop working. What they wrote stays.</p>
      <Loaded load={made}>
        {(keys) =>
          keys.length > 0 && (
            <Checkbox
              label={`Also revoke ${counted(keys.length, 'key')} that they made for others`}
              hint={`They may have kept a copy: ${keys.map(({ name, owner }) => `${name} (${owner})`).join(', ')}.`}
              {...bind('revoke_created_keys')}
            />
          )
        }
      </Loaded>
    </FormDialog>
  );
}
