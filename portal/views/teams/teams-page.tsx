import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { counted } from '../../text/format.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Listing } from '../../ui/listing.tsx';
import { RowLink } from '../../ui/table.tsx';
import { FirmHeader } from '../firm/firm-header.tsx';
import { TeamDialog } from './team-dialog.tsx';

export function TeamsPage() {
  const { isAdmin, administers } = useRights();
  const { go } = useNavigation();
  const load = useLoad((signal) => call('listTeams', { signal }), []);

  return (
    <>
      <FirmHeader current={links.teams}>
        {administers && (
          <DialogButton
            kind="primary"
            icon="plus"
            dialog={(close) => <TeamDialog onSaved={({ id }) => go(links.team(id))} onClose={close} />}
          >
            New team
          </DialogButton>
        )}
      </FirmHeader>
      <Listing
        label="Teams"
        load={load}
        keyOf={({ id }) => id}
        empty={
          <Empty icon="people" title={isAdmin ? 'No teams yet' : 'You are not in a team yet'}>
            <p>A manager sees and runs the projects of the teams that they belong to.</p>
          </Empty>
        }
        columns={[
          {
            header: 'Team',
            kind: 'title',
            cell: ({ id, name, description }) => <RowLink href={links.team(id)} text={name} note={description} />,
          },
          { header: 'Members', cell: ({ members_count }) => counted(members_count, 'member') },
          { header: 'Under way', cell: ({ active_projects }) => counted(active_projects, 'active project') },
        ]}
      />
    </>
  );
}
