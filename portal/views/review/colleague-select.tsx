import { type Control, optionsOf, Select } from '../../ui/fields.tsx';
import { type Colleague, useColleagues } from './use-colleagues.ts';

interface Props extends Control<string> {
  projectUuid: string | undefined;
  /** The choices that are no one in particular. */
  others: Record<string, string>;
  /** Whoever is chosen as it opens. They may have left the project since. */
  current?: Colleague | null;
  exceptId?: number;
}

export function ColleagueSelect({ projectUuid, others, current, exceptId, error, ...control }: Props) {
  const load = useColleagues(projectUuid);
  const colleagues = [current ?? [], load.value ?? []].flat().filter(({ id }) => id !== exceptId);
  const options = new Map([...Object.entries(others), ...optionsOf(colleagues)]);
  // A form may hold a choice from before a reload, or a colleague's.
  if (!options.has(control.value)) options.set(control.value, load.pending ? 'Loading…' : `User ${control.value}`);
  const failure = load.error && `The list of staff could not be loaded. ${load.error.message}`;
  return <Select<string> {...control} options={options} error={error ?? failure} />;
}
