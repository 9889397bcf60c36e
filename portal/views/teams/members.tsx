import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Badge } from '../../ui/badges.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Person } from '../../ui/person.tsx';
import { Panel } from '../../ui/section.tsx';
import { toast } from '../../ui/toast.tsx';
import { PickStaffDialog } from '../people/pick-staff-dialog.tsx';
import type { Team } from './team-dialog.tsx';

type Member = Team['members'][number];

export function Members({ team, onChanged }: { team: Team; onChanged(): void }) {
  const { isAdmin, administers } = useRights();
  const pathOf = (user_id: number | string) => ({ team_id: team.id, user_id });
  const put = (id: number | string, role: Member['role'] = 'member') =>
    call('addTeamMember', { path: pathOf(id), body: { role } }).then(onChanged);

  async function remove({ id, name, role }: Member) {
    await call('removeTeamMember', { path: pathOf(id) });
    onChanged();
    toast(`${name} has left ${team.name}.`, { undo: () => put(id, role) });
  }

  const picker = (close: () => void) => (
    <PickStaffDialog
      title={`Add a member to ${team.name}`}
      submit="Add"
      without={team.members}
      onPick={put}
      onClose={close}
    />
  );
  const add = administers && (
    <DialogButton icon="plus" dialog={picker}>
      Add a member
    </DialogButton>
  );

  return (
    <Panel title="Members" action={add}>
      {team.members.length === 0 && (
        <p class="panel-note">Nobody yet. A manager who joins runs this team's projects.</p>
      )}
      <ul class="slim-rows">
        {team.members.map((member) => {
          const leads = member.role === 'team_lead';
          const change = leads ? 'Make member' : 'Make lead';
          return (
            <li key={member.id} class="spread wraps">
              <Person person={member} href={isAdmin ? links.user(member.id) : undefined} />
              <div class="row-actions">
                {leads && <Badge tone="accent">Lead</Badge>}
                {administers && (
                  <>
                    <ActionButton
                      kind="quiet"
                      label={`${change}: ${member.name}`}
                      action={() => put(member.id, leads ? 'member' : 'team_lead')}
                    >
                      {change}
                    </ActionButton>
                    <ActionButton
                      kind="quiet"
                      icon="close"
                      label={`Remove ${member.name}`}
                      action={() => remove(member)}
                    />
                  </>
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
