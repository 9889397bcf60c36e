import type { Section } from '../domain/narrative.ts';
import type { Project } from '../domain/project.ts';
import { DEFAULT_SETTINGS, type Logo, type Settings, type SlaDays } from '../domain/settings.ts';
import { type Actor, commitAs } from './audit.ts';
import { CLIENT, DEFAULT_SECTIONS, LOGO, SETTINGS, SSO_PROVIDER } from './kinds.ts';
import { newObjectKey } from './table/items.ts';
import { read, readMany } from './table/read.ts';
import { put, putWithFile, remove, set } from './table/writes.ts';

export const loadSettings = async (): Promise<Settings> => (await read(SETTINGS.at())) ?? DEFAULT_SETTINGS;

/** With the sections that a new project starts with. */
export async function loadWholeSettings() {
  const [settings = DEFAULT_SETTINGS, report_sections = []] = await readMany([SETTINGS.at(), DEFAULT_SECTIONS.at()]);
  return { settings, report_sections };
}

export async function loadBranding() {
  const [settings = DEFAULT_SETTINGS, logo, provider] = await readMany([SETTINGS.at(), LOGO.at(), SSO_PROVIDER.at()]);
  return { settings, logo, provider };
}

const CHANGE = { action: 'settings.updated', id: null } as const;

export const saveSettings = (actor: Actor, settings: Settings, sections?: Section[]): Promise<void> =>
  commitAs(actor, CHANGE, [put(SETTINGS.at(), settings), ...(sections ? [set(DEFAULT_SECTIONS.at(), sections)] : [])]);

export const findLogo = (): Promise<Logo | undefined> => read(LOGO.at());

export const newLogoObject = (): string => newObjectKey(LOGO.at());

export const saveLogo = (actor: Actor, logo: Logo): Promise<void> =>
  commitAs(actor, CHANGE, [putWithFile(LOGO.at(), logo)]);

export const removeLogo = (actor: Actor, logo: Logo): Promise<void> =>
  commitAs(actor, CHANGE, [remove(LOGO.at(), logo)]);

/** A client's own days replace the firm's whole. */
export async function loadSlaDays({ client_id }: Project): Promise<SlaDays | null> {
  const [settings, client] = await readMany([SETTINGS.at(), CLIENT.at(client_id ?? 0)]);
  return client?.sla_days ?? settings?.sla_days ?? null;
}
