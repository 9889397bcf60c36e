import { call } from '../api/call.ts';
import type { Answer } from '../api/types.ts';
import { observable } from '../state/observable.ts';
import { stored } from '../state/stored.ts';
import { themed } from './accent.ts';

type Branding = Answer<'getBranding'>['data'];

/** So that a later visit does not open in Assay's name and colour, and then change. */
const remembered = stored<Branding>('localStorage', 'branding');

/** The firm's name, colour and logo. Nothing waits for them. */
export const branding = observable<Branding | undefined>(undefined);

function show(shown: Branding | undefined): void {
  branding.set(shown);
  document.documentElement.style.setProperty('--accent', shown?.accent_color ? themed(shown.accent_color) : null);
}

show(remembered.read());

export async function loadBranding(): Promise<void> {
  const { data } = await call('getBranding', {});
  remembered.write(data);
  show(data);
}
