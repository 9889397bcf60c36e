import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { MANAGEMENT, STAFF } from '../../shared/access/caller.ts';
import type { Me } from '../api/types.ts';

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = useContext(MeContext);
  if (!me) throw new Error('This view needs a signed-in user.');
  return me;
}

/** Only decides what is offered. The API decides what is allowed. */
export function useRights() {
  const { type, key } = useMe();
  const writes = !key.read_only;
  const isStaff = STAFF.includes(type);
  const isManagement = MANAGEMENT.includes(type);
  const isAdmin = type === 'admin';
  return {
    isStaff,
    isManagement,
    isAdmin,
    writes,
    edits: writes && isStaff,
    publishes: writes && isManagement,
    administers: writes && isAdmin,
  };
}

export type Right = keyof ReturnType<typeof useRights>;
