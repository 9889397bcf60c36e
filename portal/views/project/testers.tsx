import { call } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Person } from '../../ui/person.tsx';
import { Panel } from '../../ui/section.tsx';
import { toast } from '../../ui/toast.tsx';
import { PickStaffDialog } from '../people/pick-staff-dialog.tsx';

export function Testers({ project, onChanged }: { project: Project; onChanged(): void }) {
  const pathOf = (user_id: number | string) => ({ project_uuid: project.uuid, user_id });
  const assign = (id: number | string) => call('assignTester', { path: pathOf(id) }).then(onChanged);

  async function unassign({ id, name }: Project['members'][number]) {
    await call('unassignTester', { path: pathOf(id) });
    onChanged();
    toast(`${name} is off this project.`, { undo: () => assign(id) });
  }

  const picker = (close: () => void) => (
    <PickStaffDialog
      title={`Assign a tester to “${project.name}”`}
      submit="Assign"
      types={['pentester']}
      without={project.members}
      onPick={assign}
      onClose={close}
    />
  );

  return (
    <Panel
      title="Testers"
      action={
        <DialogButton icon="plus" label="Assign a tester" dialog={picker}>
          Assign
        </DialogButton>
      }
    >
      {project.members.length === 0 && <p class="panel-note">A tester sees only the projects they are assigned to.</p>}
      <ul class="slim-rows">
        {project.members.map((member) => (
          <li key={member.id} class="spread">
            <Person person={member} />
            <ActionButton kind="quiet" icon="close" label={`Take ${member.name} off`} action={() => unassign(member)} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}
