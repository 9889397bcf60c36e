import type { Names } from '../domain/names.ts';
import { type Actor, commitAs, type Deed } from './audit.ts';
import { NAMES } from './kinds.ts';
import { read } from './table/read.ts';
import { put } from './table/writes.ts';

export function installed(names: Names | undefined): Names {
  if (!names) throw new Error('The table has no first data. Run `assay bootstrap`.');
  return names;
}

export const loadNames = async (): Promise<Names> => installed(await read(NAMES.at()));

export const saveNames = (actor: Actor, deed: Deed, names: Names): Promise<void> =>
  commitAs(actor, deed, [put(NAMES.at(), names)]);
