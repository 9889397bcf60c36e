import { call } from '../api/call.ts';
import { observable, useObservable } from '../state/observable.ts';
import { stored } from '../state/stored.ts';
import { enter, rememberDestination } from './sign-in.ts';

/** Only the tab that began a sign-in can finish it, so nobody can be sent a link that signs them in as another. */
const verifier = stored<string>('sessionStorage', 'sso-verifier');

/** The provider answers in the query, which is taken out of the address bar and the history at once. */
function takeCallback(): string | undefined {
  const { href, pathname, search } = location;
  if (!new URLSearchParams(search).has('state')) return undefined;
  history.replaceState(null, '', pathname);
  return href;
}

const callback = observable(takeCallback());

/** The address at which the browser came back from the provider, until that has been dealt with. */
export const useSsoCallback = () => useObservable(callback);

export const dismissSsoCallback = () => callback.set(undefined);

export async function beginSso(): Promise<void> {
  const { data } = await call('startSso', {});
  verifier.write(data.verifier);
  // A second try still leads where the first was heading.
  if (!callback.get()) rememberDestination();
  location.assign(data.url);
}

export async function finishSso(callback_url: string): Promise<void> {
  const kept = verifier.read();
  if (!kept) throw new Error('This sign-in did not begin in this tab. Please try again from here.');
  verifier.clear();
  const { data } = await call('acceptSso', { body: { verifier: kept, callback_url } });
  enter({ key: data.key, origin: 'sign-in' });
  dismissSsoCallback();
}
