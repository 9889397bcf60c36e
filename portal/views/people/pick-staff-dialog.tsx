import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { optionsOf, Select } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { loadStaff, type StaffType } from './load-staff.ts';

interface Props {
  title: string;
  submit: string;
  types?: StaffType[];
  /** Those who are there already. */
  without: { id: number }[];
  onPick(userId: string): Promise<unknown>;
  onClose(): void;
}

export function PickStaffDialog({ types, without, onPick, ...dialog }: Props) {
  const { isAdmin } = useRights();
  const { values, bind } = useFields({ user_id: '' });
  const load = useLoad(async (signal) => {
    const staff = await loadStaff(signal, { types });
    const others = staff.filter(({ id }) => !without.some((there) => there.id === id));
    return others.map(({ id, name, email }) => ({ id, name: `${name} (${email})` }));
  }, []);

  async function pick() {
    if (!values.user_id) throw new Error('Choose someone first.');
    await onPick(values.user_id);
  }

  return (
    <FormDialog {...dialog} action={pick}>
      <Loaded load={load}>
        {(people) =>
          people.length > 0 ? (
            <Select label="Who" options={optionsOf(people, 'Choose…')} {...bind('user_id')} />
          ) : (
            <p class="muted">
              There is nobody left to choose.{' '}
              {isAdmin ? <a href={links.staff}>Invite a colleague</a> : 'An admin can invite a colleague'}.
            </p>
          )
        }
      </Loaded>
    </FormDialog>
  );
}
