import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { Person } from '../../ui/person.tsx';
import { Panel } from '../../ui/section.tsx';
import { InviteAgainButton, InviteButton } from '../people/invitations.tsx';
import type { Client } from './client-dialog.tsx';

export function PortalUsers({ client, onChanged }: { client: Client; onChanged(): void }) {
  const { isAdmin, publishes } = useRights();
  const invite = publishes && <InviteButton client={client} onInvited={onChanged} />;
  const remove = (user_id: number) =>
    call('removeClientUser', { path: { client_id: client.id, user_id } }).then(onChanged);

  return (
    <Panel title="Portal users" action={invite}>
      {client.users.length === 0 && (
        <p class="panel-note">
          Nobody at this client can sign in yet. Portal users read findings and published reports, comment, and ask for
          retests.
        </p>
      )}
      <ul class="slim-rows">
        {client.users.map((user) => (
          <li key={user.id} class="spread wraps">
            <Person person={user} href={isAdmin ? links.user(user.id) : undefined} />
            {publishes && (
              <div class="row-actions">
                <InviteAgainButton kind="quiet" user={user} />
                <ConfirmButton
                  kind="quiet"
                  icon="trash"
                  label={`Remove ${user.name}`}
                  question={`Remove ${user.name}?`}
                  consequence="They are signed out at once, and their keys stop working. Their comments stay."
                  submit="Remove"
                  action={() => remove(user.id)}
                />
              </div>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
