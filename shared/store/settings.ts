import type { Project } from '../domain/project.ts';
import { DEFAULT_SETTINGS, type Settings, type SlaDays } from '../domain/settings.ts';
import { type Actor, commitAs } from './audit.ts';
import { CLIENT, SETTINGS } from './kinds.ts';
import { read, readMany } from './table/read.ts';
import { put } from './table/writes.ts';

export const loadSettings = async (): Promise<Settings> => (await read(SETTINGS.at())) ?? DEFAULT_SETTINGS;

export const saveSettings = (actor: Actor, settings: Settings): Promise<void> =>
  commitAs(actor, { action: 'settings.updated', id: null }, [put(SETTINGS.at(), settings)]);

/** A client's own days replace the firm's whole. */
export async function loadSlaDays({ client_id }: Project): Promise<SlaDays | null> {
  const [settings, client] = await readMany([SETTINGS.at(), CLIENT.at(client_id ?? 0)]);
  return client?.sla_days ?? settings?.sla_days ?? null;
}
