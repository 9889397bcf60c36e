import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import { useMe, useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { loadStaff } from '../people/load-staff.ts';

export interface Colleague {
  id: number;
  name: string;
}

async function leadersOf(team_id: number | null, signal: AbortSignal): Promise<Colleague[]> {
  if (team_id === null) return [];
  try {
    const { data } = await call('getTeam', { path: { team_id }, signal });
    return data.members.filter(({ type }) => type !== 'pentester');
  } catch (error) {
    // A tester may be lent to another team's project.
    if (hasStatus(error, 403)) return [];
    throw error;
  }
}

async function staffOf(project_uuid: string, signal: AbortSignal): Promise<Colleague[]> {
  const { data: project } = await call('getProject', { path: { project_uuid }, signal });
  return [...project.members, ...(await leadersOf(project.team_id, signal))];
}

/** The staff who see a project, or without one any staff, as far as the user may know of them. By name. */
export function useColleagues(projectUuid: string | undefined) {
  const me = useMe();
  const { isManagement } = useRights();

  async function load(signal: AbortSignal) {
    const lists = await Promise.all([
      projectUuid ? staffOf(projectUuid, signal) : [],
      isManagement ? loadStaff(signal, projectUuid ? { types: ['admin'] } : {}) : [],
    ]);
    const byId = new Map([me, ...lists.flat()].map(({ id, name }) => [id, { id, name }]));
    return [...byId.values()].sort((one, other) => one.name.localeCompare(other.name));
  }

  return useLoad(load, [projectUuid]);
}
