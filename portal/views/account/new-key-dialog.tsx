import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Answer } from '../../api/types.ts';
import { currentSession } from '../../session/store.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Notice } from '../../ui/notice.tsx';

interface Props {
  /** For an admin who makes a key for someone else. */
  owner?: { id: number; name: string };
  onCreated(key: Answer<'createKey'>['data']): void;
  onClose(): void;
}

export function NewKeyDialog({ owner, onCreated, onClose }: Props) {
  const [name, setName] = useState('');
  const [expiry, setExpiry] = useState('');
  const [readOnly, setReadOnly] = useState(false);

  async function create() {
    // The day that the user means is the one on their own calendar.
    const expires_at = expiry && new Date(`${expiry}T23:59:59`).toISOString();
    const { data } = await call('createKey', { body: { name, expires_at, read_only: readOnly, user_id: owner?.id } });
    onCreated(data);
  }

  return (
    <FormDialog
      title={owner ? `New API key for ${owner.name}` : 'New API key'}
      submit="Create key"
      action={create}
      onClose={onClose}
    >
      {currentSession()?.origin === 'invitation' && (
        <Notice tone="warning">
          A key made in this first session ends with it. For one that lasts, sign out and sign in with a mailed link.
        </Notice>
      )}
      <TextField label="Name" hint="What will use it." required value={name} onChange={setName} />
      <TextField
        label="Expires on"
        type="date"
        hint="Optional. It works until the end of that day."
        value={expiry}
        onChange={setExpiry}
      />
      <Checkbox label="Read-only" value={readOnly} onChange={setReadOnly} />
    </FormDialog>
  );
}
