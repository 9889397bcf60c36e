import { USER_TYPE_LABELS } from '../../text/labels.ts';
import { type Control, Select } from '../../ui/fields.tsx';
import type { StaffType } from './load-staff.ts';

const { client: _client, ...OPTIONS } = USER_TYPE_LABELS;

const MEANINGS: Record<StaffType, string> = {
  pentester: 'Works on the projects they are assigned to.',
  manager: "Runs their teams' projects, manages clients and templates, and publishes reports.",
  admin: 'Sees and changes everything, staff and their keys included.',
};

export function RoleSelect(props: Omit<Control<StaffType>, 'label'>) {
  return <Select label="Role" options={OPTIONS} hint={MEANINGS[props.value]} {...props} />;
}
