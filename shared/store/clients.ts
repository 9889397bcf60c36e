import type { Client } from '../domain/client.ts';
import { isPresent } from '../domain/collections.ts';
import { conflict } from '../domain/failure.ts';
import type { FreeMap } from '../domain/free-map.ts';
import { isLive } from '../domain/versioned.ts';
import { type Actor, commitAs, verbOf } from './audit.ts';
import { CLIENT, CUSTOM_FIELDS, PROJECT_COUNTS } from './kinds.ts';
import { query, read, readMany } from './table/read.ts';
import { isZero, put, set, unchanged, type Write } from './table/writes.ts';

// These reads return deleted clients too.

export const findClient = (id: number): Promise<Client | undefined> => read(CLIENT.at(id));

export const findClients = async (ids: number[]): Promise<Client[]> =>
  (await readMany(ids.map(CLIENT.at))).filter(isPresent);

export const allClients = (): Promise<Client[]> => query(CLIENT.under());

export const loadCustomFields = async ({ id }: Client): Promise<FreeMap> => (await read(CUSTOM_FIELDS.at(id))) ?? {};

/** Ties a commit to the client still being as it was read. */
export const clientUnchanged = (client: Client): Write => unchanged(CLIENT.at(client.id), client);

export function saveClient(
  actor: Actor,
  before: Client | undefined,
  after: Client,
  customFields?: FreeMap,
): Promise<void> {
  const inUse = conflict('Cannot delete client with active projects. Please archive or reassign all projects first.');
  return commitAs(actor, { action: `client.${verbOf(before, after)}`, id: after.id }, [
    put(CLIENT.at(after.id), after),
    ...(customFields ? [set(CUSTOM_FIELDS.at(after.id), customFields)] : []),
    ...(isLive(after) ? [] : [isZero(PROJECT_COUNTS.at(`client/${after.id}`), 'open', inUse)]),
  ]);
}
