import type { Answer } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { counted } from '../../text/format.ts';
import { totalOf } from './open-counts.tsx';

export type Numbers = Answer<'getDashboard'>['data']['totals'];

/** Whose findings are counted. Without either, all that the user can see. */
export type Scope = { client_id?: number; team_id?: number };

/** The lists that the numbers lead to. Each has as many findings as its number says, so none has drafts. */
export function useLists() {
  const { isStaff } = useRights();
  return (scope: Scope) => {
    const where = (filters: Record<string, string | undefined>) =>
      links.findingsWhere({ ...filters, ...scope, released: isStaff ? 'true' : undefined });
    return {
      open: where({ open: 'true', sort: '-risk' }),
      openAt: (risk: string) => where({ open: 'true', risk }),
      overdue: where({ overdue: 'true', sort: 'due_date' }),
      accepted: where({ accepted: 'true' }),
      fixed: where({ remediation_stage: 'completed' }),
    };
  };
}

export function timeToFix({ mean_days_to_fix: days }: Numbers): string | undefined {
  if (days === null) return undefined;
  return days < 1 ? 'Under a day' : counted(Math.round(days), 'day');
}

export const hasFindings = ({ open, accepted, fixed }: Numbers): boolean => totalOf(open) + accepted + fixed > 0;
