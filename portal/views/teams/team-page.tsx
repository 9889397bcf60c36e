import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { counted } from '../../text/format.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { LoadedPage } from '../../ui/loaded.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Facts } from '../../ui/section.tsx';
import { toast } from '../../ui/toast.tsx';
import { ScopeCharts } from '../overview/scope-charts.tsx';
import { ProjectsPanel } from '../projects/projects-panel.tsx';
import { Members } from './members.tsx';
import { type Team, TeamDialog } from './team-dialog.tsx';

export function TeamPage({ id }: { id: string }) {
  const { administers } = useRights();
  const load = useLoad((signal) => call('getTeam', { path: { team_id: id }, signal }), []);

  const { go } = useNavigation();

  async function remove({ id, name }: Team) {
    await call('deleteTeam', { path: { team_id: id } });
    go(links.teams);
    toast(`${name} is deleted.`);
  }

  return (
    <LoadedPage load={load}>
      {({ data: team }) => (
        <>
          <PageHeader title={team.name} trail={[{ href: links.teams, text: 'Teams' }]} detail={team.description}>
            {administers && (
              <>
                <DialogButton
                  icon="edit"
                  dialog={(close) => <TeamDialog team={team} onSaved={load.reload} onClose={close} />}
                >
                  Edit team
                </DialogButton>
                <ConfirmButton
                  kind="quiet"
                  icon="trash"
                  label="Delete team"
                  question={`Delete ${team.name}?`}
                  consequence="Its members stay on the staff. Its projects must be given to another team first."
                  submit="Delete"
                  action={() => remove(team)}
                />
              </>
            )}
          </PageHeader>
          <ScopeCharts scope={{ team_id: team.id }} />
          <div class="columns">
            <div class="stack">
              <Members team={team} onChanged={load.reload} />
              <ProjectsPanel of={{ team_id: team.id }} />
            </div>
            <div class="card">
              <Facts
                facts={[
                  ['Under way', counted(team.active_projects, 'project')],
                  ['Completed', counted(team.completed_projects, 'project')],
                  ['Found', counted(team.total_findings, 'finding')],
                ]}
              />
            </div>
          </div>
        </>
      )}
    </LoadedPage>
  );
}
