import { observable, useObservable } from '../state/observable.ts';
import { stored } from '../state/stored.ts';

export interface Session {
  key: string;
  /** The portal owns the key that a link gave it. A pasted key is its user's, and scripts may depend on it. */
  origin: 'sign-in' | 'invitation' | 'pasted';
}

/** A link's key lasts 12 hours, and serves the tabs that mail opens. A pasted key may never expire, so it stays in its tab. */
const everyTab = stored<Session>('localStorage', 'session');
const thisTab = stored<Session>('sessionStorage', 'session');
const issued = stored<string[]>('localStorage', 'issued-keys');

const state = observable<{ session?: Session; expired?: true }>({ session: thisTab.read() ?? everyTab.read() });

addEventListener('storage', () => {
  const session = thisTab.read() ?? everyTab.read();
  if (session?.key !== currentSession()?.key) state.set({ session });
});

export const useSessionState = () => useObservable(state);

export const onSessionChange = (listener: () => void) => state.watch(listener);

export const currentSession = (): Session | undefined => state.get().session;

/** Every key that a link gave this browser and that may still work, oldest first. */
export const issuedKeys = (): string[] => {
  const current = [everyTab.read(), currentSession()].filter((session) => session?.origin !== 'pasted');
  return [...new Set([...(issued.read() ?? []), ...current.flatMap((session) => session?.key ?? [])])];
};

export function forgetIssuedKey(key: string): void {
  issued.write((issued.read() ?? []).filter((one) => one !== key));
}

export function startSession(session: Session): void {
  if (session.origin !== 'pasted') issued.write([...issuedKeys(), session.key]);
  thisTab.clear();
  (session.origin === 'pasted' ? thisTab : everyTab).write(session);
  state.set({ session });
}

export function endSession(): void {
  for (const slot of [thisTab, everyTab, issued]) slot.clear();
  state.set({});
}

export function expireSession(): void {
  // Another tab may just have stored a newer session.
  for (const slot of [thisTab, everyTab]) if (slot.read()?.key === currentSession()?.key) slot.clear();
  state.set({ expired: true });
}
