import { call } from '../../api/call.ts';
import type { Item } from '../../api/types.ts';
import { useMe } from '../../session/me.ts';
import { counted } from '../../text/format.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { toast } from '../../ui/toast.tsx';
import { useFields } from '../../ui/use-fields.ts';

interface Props {
  item: Item<'listKeys'>;
  onRevoked(): void;
  onClose(): void;
}

export function RevokeKeyDialog({ item, onRevoked, onClose }: Props) {
  const isInUse = useMe().key.id === item.id;
  const { values, bind } = useFields({ descendants: false });

  async function revoke() {
    const { revoked_count } = await call('revokeKey', { path: { key_id: item.id }, query: values });
    if (values.descendants) toast(`Revoked ${counted(revoked_count, 'key')}.`);
    onRevoked();
  }

  return (
    <FormDialog danger title={`Revoke “${item.name}”?`} submit="Revoke" action={revoke} onClose={onClose}>
      <p class="muted">Whatever uses it stops working at once{isInUse && ', this session included'}.</p>
      {!item.read_only && (
        <Checkbox
          label="Also revoke the keys that were made with it"
          hint="Choose this if it has leaked: whoever had it may have made more."
          {...bind('descendants')}
        />
      )}
    </FormDialog>
  );
}
