import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Answer } from '../../api/types.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog, FormDialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Secret } from '../../ui/secret.tsx';
import { toast } from '../../ui/toast.tsx';
import { useFields } from '../../ui/use-fields.ts';
import type { StaffType } from './load-staff.ts';
import { RoleSelect } from './role-select.tsx';

type Invited = Answer<'createUser'>['data'];

interface Props {
  /** Without it, a member of staff is invited. */
  client?: { id: number; company_name: string };
  onInvited(user: Invited): void;
}

export function InviteButton({ client, onInvited }: Props) {
  const [unmailed, setUnmailed] = useState<Invited>();

  function tell(user: Invited) {
    if (user.email_sent) toast(`An invitation is on its way to ${user.email}.`);
    else setUnmailed(user);
    onInvited(user);
  }

  return (
    <>
      <DialogButton
        kind={client ? 'plain' : 'primary'}
        icon="mail"
        dialog={(close) => <InviteDialog client={client} onInvited={tell} onClose={close} />}
      >
        {client ? 'Invite a user' : 'Invite a colleague'}
      </DialogButton>
      {unmailed && <UnmailedDialog user={unmailed} onClose={() => setUnmailed(undefined)} />}
    </>
  );
}

function InviteDialog({ client, onInvited, onClose }: Props & { onClose(): void }) {
  const { values, bind } = useFields<{ name: string; email: string; type: StaffType }>({
    name: '',
    email: '',
    type: 'pentester',
  });

  async function invite() {
    const { name, email } = values;
    const { data } = await (client
      ? call('inviteClientUser', { path: { client_id: client.id }, body: { name, email } })
      : call('createUser', { body: values }));
    // Closed first, so that the focus is back on the button before another dialog takes it.
    onClose();
    onInvited(data);
  }

  return (
    <FormDialog
      title={client ? `Invite someone at ${client.company_name}` : 'Invite a colleague'}
      submit="Send invitation"
      action={invite}
      onClose={onClose}
    >
      <TextField label="Name" required {...bind('name')} />
      <TextField label="E-mail address" type="email" required {...bind('email')} />
      {!client && <RoleSelect {...bind('type')} />}
    </FormDialog>
  );
}

function UnmailedDialog({ user, onClose }: { user: Invited; onClose(): void }) {
  return (
    <Dialog title={`${user.name} is added, but not mailed`} onClose={onClose}>
      <div class="stack">
        <Notice tone="warning">
          The mail to {user.email} could not be sent.{' '}
          {user.invitation_url
            ? 'Pass this link on yourself, by a safe route: it signs them in, and is not shown again.'
            : 'Invite them again once mail works.'}
        </Notice>
        {user.invitation_url && <Secret value={user.invitation_url} />}
        <div class="actions end">
          <Button onClick={onClose}>Done</Button>
        </div>
      </div>
    </Dialog>
  );
}

export function InviteAgainButton({ user, kind }: { user: { id: number; name: string }; kind?: 'quiet' }) {
  async function invite() {
    const { data } = await call('resendInvitation', { path: { user_id: user.id } });
    if (!data.email_sent) throw new Error(`The mail to ${data.email} could not be sent. Their earlier link is void.`);
    toast(`A new invitation is on its way to ${data.email}.`);
  }
  return (
    <ActionButton kind={kind} label={`Invite again: ${user.name}`} action={invite}>
      Invite again
    </ActionButton>
  );
}
