import { hasStatus } from '../api/api-error.ts';
import { call } from '../api/call.ts';
import { links } from '../links.ts';
import { replaceAddress } from '../state/address.ts';
import { discardAllDrafts } from '../state/drafts.ts';
import { clearTabStorage, stored } from '../state/stored.ts';
import { endSession, forgetIssuedKey, issuedKeys, type Session, startSession } from './store.ts';

const SESSION_MS = 12 * 60 * 60_000;

/** Where the user was heading when they left for their provider, or asked for a link, which opens in another tab. */
const destination = stored<string>('localStorage', 'destination');

export function rememberDestination(): void {
  const isWayIn = /^#\/(invitation|sign-in)\//.test(location.hash);
  destination.write((!isWayIn && location.hash) || links.home);
}

export async function requestLink(email: string): Promise<void> {
  await call('requestSignIn', { body: { email } });
  rememberDestination();
}

export async function signInWithLink(token: string): Promise<void> {
  const { data } = await call('acceptSignIn', { body: { token } });
  enter({ key: data.key, origin: 'sign-in' });
}

export async function signInWithKey(key: string): Promise<void> {
  const refusal = new Error('That key is not valid. It may have expired or been revoked.');
  if (!/^\w+$/.test(key)) throw refusal;
  await call('getMe', { key }).catch((error) => Promise.reject(hasStatus(error, 401) ? refusal : error));
  startSession({ key, origin: 'pasted' });
}

export interface LastingKey {
  id: number;
  key: string;
  created_at: string;
}

/** An invitation gives a key that never expires. The browser gets a short one in its place. */
export async function signInWithInvitation({ id, key, created_at }: LastingKey, keep: boolean): Promise<void> {
  const expires_at = new Date(Date.parse(created_at) + SESSION_MS).toISOString();
  const { data } = await call('createKey', { key, body: { name: 'Browser session', expires_at } });
  if (!keep) await call('revokeKey', { key: data.key, path: { key_id: id } });
  enter({ key: data.key, origin: 'invitation' });
}

/** If a key cannot be revoked this fails and the session stays, so that nobody walks away from a live key. */
export async function signOut(): Promise<void> {
  for (const key of issuedKeys()) await revoke(key);
  endSession();
  discardAllDrafts();
  clearTabStorage();
  replaceAddress(links.home);
}

async function revoke(key: string): Promise<void> {
  try {
    const { data } = await call('getMe', { key });
    await call('revokeKey', { key, path: { key_id: data.key.id } });
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
  }
  forgetIssuedKey(key);
}

export function enter(session: Session): void {
  const replaced = issuedKeys();
  startSession(session);
  replaceAddress(destination.read() ?? links.home);
  destination.clear();
  // Signing out tries again for any that is left.
  void Promise.allSettled(replaced.map(revoke));
}
