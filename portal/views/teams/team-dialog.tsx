import { call } from '../../api/call.ts';
import type { Answer } from '../../api/types.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { TextArea, TextField } from '../../ui/fields.tsx';
import { useFields } from '../../ui/use-fields.ts';

export type Team = Answer<'getTeam'>['data'];

interface Props {
  /** Without it, a team is made. */
  team?: Team;
  onSaved(team: Team): void;
  onClose(): void;
}

export function TeamDialog({ team, onSaved, onClose }: Props) {
  const { changes: body, bind } = useFields({ name: team?.name ?? '', description: team?.description ?? '' });

  async function save() {
    const saving = team ? call('updateTeam', { path: { team_id: team.id }, body }) : call('createTeam', { body });
    onSaved((await saving).data);
  }

  return (
    <FormDialog
      title={team ? `Edit ${team.name}` : 'New team'}
      submit={team ? 'Save' : 'Create team'}
      action={save}
      onClose={onClose}
    >
      <TextField label="Name" required {...bind('name')} />
      <TextArea label="Description" {...bind('description')} />
    </FormDialog>
  );
}
