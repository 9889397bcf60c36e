import { call } from '../api/call.ts';
import type { Answer } from '../api/types.ts';
import { observable } from '../state/observable.ts';

/** The firm's name, colour and logo. Nothing waits for them. */
export const branding = observable<Answer<'getBranding'>['data'] | undefined>(undefined);

export async function loadBranding(): Promise<void> {
  branding.set((await call('getBranding', {})).data);
}
