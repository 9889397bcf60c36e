import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useMe, useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { USER_TYPE_LABELS } from '../../text/labels.ts';
import { Badge } from '../../ui/badges.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { KeyList } from '../account/key-list.tsx';
import { WebhookList } from '../webhooks/webhook-list.tsx';
import { InviteAgainButton } from './invitations.tsx';
import { KeysForOthers } from './keys-for-others.tsx';
import { RemoveUserDialog } from './remove-user-dialog.tsx';
import { UserDialog } from './user-dialog.tsx';

/** For an admin: a member of staff or a portal user, with their keys. */
export function UserPage({ id }: { id: string }) {
  const me = useMe();
  const { writes } = useRights();
  const load = useLoad((signal) => call('getUser', { path: { user_id: id }, signal }), []);
  if (hasStatus(load.error, 404) && /^\d+$/.test(id)) return <MissingUser id={id} />;

  return (
    <LoadedPage load={load}>
      {({ data: user }) => {
        const list =
          user.client_id === null
            ? { href: links.staff, text: 'Staff' }
            : { href: links.client(user.client_id), text: 'Their company' };
        return (
          <>
            <PageHeader
              title={user.name}
              trail={[list]}
              detail={
                <>
                  <Badge>{USER_TYPE_LABELS[user.type]}</Badge>
                  {user.email}
                  <a href={`${links.auditLog}?user_id=${user.id}`}>What they did</a>
                </>
              }
            >
              {writes && user.id !== me.id && <InviteAgainButton user={user} />}
              {writes && (
                <>
                  <DialogButton
                    icon="edit"
                    dialog={(close) => <UserDialog user={user} onSaved={load.reload} onClose={close} />}
                  >
                    Edit
                  </DialogButton>
                  <DialogButton
                    icon="trash"
                    dialog={(close) => <RemoveUserDialog user={user} backTo={list.href} onClose={close} />}
                  >
                    Remove
                  </DialogButton>
                </>
              )}
            </PageHeader>
            <KeyList owner={user} />
            <WebhookList ownerId={user.id} />
            <KeysForOthers makerId={user.id} />
          </>
        );
      }}
    </LoadedPage>
  );
}

/** A removed user is in no list. The audit log leads here. */
function MissingUser({ id }: { id: string }) {
  return (
    <>
      <PageHeader
        title="User not found"
        trail={[{ href: links.staff, text: 'Staff' }]}
        detail={
          <>
            They do not exist, or were removed.
            <a href={`${links.auditLog}?user_id=${id}`}>What they did</a>
          </>
        }
      />
      <KeysForOthers makerId={id} />
    </>
  );
}
