import type { Failure } from '../domain/failure.ts';
import type { Provider } from '../domain/sso.ts';
import type { Instant } from '../domain/time.ts';
import type { User } from '../domain/user.ts';
import { type Actor, commitAs } from './audit.ts';
import { SPENT_SIGN_IN, SSO_PROVIDER, USER } from './kinds.ts';
import { read } from './table/read.ts';
import { put, remove, unchanged, type Write } from './table/writes.ts';

export const findProvider = (): Promise<Provider | undefined> => read(SSO_PROVIDER.at());

export const saveProvider = (actor: Actor, provider: Provider): Promise<void> =>
  commitAs(actor, { action: 'sso.updated', id: null }, [put(SSO_PROVIDER.at(), provider)]);

export const removeProvider = (actor: Actor, provider: Provider): Promise<void> =>
  commitAs(actor, { action: 'sso.deleted', id: null }, [remove(SSO_PROVIDER.at(), provider)]);

/** A sign-in counts only for the user and the provider as they were read. The first one changes both. */
export function signInWrites({
  user,
  provider,
  isFirst,
}: {
  user: User;
  provider: Provider;
  isFirst: boolean;
}): Write[] {
  return isFirst
    ? [put(USER.at(user.id), user), put(SSO_PROVIDER.at(), provider)]
    : [unchanged(USER.at(user.id), user), unchanged(SSO_PROVIDER.at(), provider)];
}

export const spendAttempt = (state: string, expires: Instant, otherwise: Failure): Write => ({
  ...put(SPENT_SIGN_IN.at(state), { version: 1 }, { expires }),
  otherwise,
});
