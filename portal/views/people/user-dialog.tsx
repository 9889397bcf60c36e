import { call } from '../../api/call.ts';
import type { Item } from '../../api/types.ts';
import { useLoad } from '../../state/use-load.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, Checkboxes, type Control, TextField } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { RoleSelect } from './role-select.tsx';

export type User = Item<'listUsers'>;

export function UserDialog({ user, onSaved, onClose }: { user: User; onSaved(): void; onClose(): void }) {
  const { name, email, type, team_ids = null } = user;
  const { values, changes, bind } = useFields({ name, email, type, team_ids });
  const save = () => call('updateUser', { path: { user_id: user.id }, body: changes }).then(onSaved);

  return (
    <FormDialog title={`Edit ${name}`} submit="Save" action={save} onClose={onClose}>
      <TextField label="Name" required {...bind('name')} />
      <TextField label="E-mail address" type="email" hint="Sign-in links go here." required {...bind('email')} />
      {values.type === 'client' ? (
        <Sight {...bind('team_ids')} />
      ) : (
        <RoleSelect {...bind('type')} value={values.type} />
      )}
    </FormDialog>
  );
}

/** `null` stands for every team, later ones too. */
function Sight({ value, onChange }: Omit<Control<number[] | null>, 'label'>) {
  const teams = useLoad((signal) => call('listTeams', { signal }), []);
  return (
    <>
      <Checkbox
        label="Sees all of their company's projects"
        value={value === null}
        onChange={(all) => onChange(all ? null : [])}
      />
      {value && (
        <Loaded load={teams}>
          {({ data }) => (
            <Checkboxes label="Only those of these teams" entries={data} value={value} onChange={onChange} />
          )}
        </Loaded>
      )}
    </>
  );
}
