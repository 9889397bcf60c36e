import type { FieldErrors } from './failure.ts';
import type { Person } from './user.ts';
import type { Versioned } from './versioned.ts';

export interface Named {
  id: number;
  name: string;
}

export const namedOf = ({ id, name }: Named): Named => ({ id, name });

export type ReferenceList = 'categories' | 'project_types' | 'industries';

/** Everything small that is stored by id and shown by name, so that one read resolves it all. */
export interface Names extends Versioned, Record<ReferenceList, Named[]> {
  /** Staff whose name or address has changed, and so differs from the one stored on their findings. */
  renamed: Record<number, Person>;
}

export const entryOf = (list: Named[], id: number): Named | undefined => list.find((entry) => entry.id === id);

export const entriesOf = (list: Named[], ids: number[]): Named[] => ids.flatMap((id) => entryOf(list, id) ?? []);

/** Errors for the lists of ids in a request that name an entry which does not exist. */
export function unknownEntries(names: Names, given: Partial<Record<ReferenceList, number[]>>): FieldErrors {
  const errors: FieldErrors = {};
  for (const list of ['categories', 'project_types'] as const) {
    const unknown = given[list]?.filter((id) => !entryOf(names[list], id)) ?? [];
    if (unknown.length > 0) errors[list] = [`The selected ${list} do not exist: ${unknown.join(', ')}.`];
  }
  return errors;
}
