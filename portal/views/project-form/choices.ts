import { call } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { loadEveryClient } from '../clients/every-client.ts';

type Entry = { id: number; name: string };

export type Choices = Record<'clients' | 'teams' | 'types', Entry[]>;

export async function loadChoices(signal: AbortSignal): Promise<Choices> {
  const [clients, teams, types] = await Promise.all([
    loadEveryClient(signal),
    call('listTeams', { signal }),
    call('listProjectTypes', { signal }),
  ]);
  return { clients, teams: teams.data, types: types.data };
}

/** An archived project may name a client or team that has been deleted. The form must show that, and not another. */
export function including(choices: Choices, { client_id, team_id }: Project): Choices {
  const keeping = (entries: Entry[], id: number | null, name: string) =>
    id === null || entries.some((entry) => entry.id === id) ? entries : [...entries, { id, name }];
  return {
    ...choices,
    clients: keeping(choices.clients, client_id, 'A deleted client'),
    teams: keeping(choices.teams, team_id, 'A deleted team'),
  };
}
