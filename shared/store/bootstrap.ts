import { conflict } from '../domain/failure.ts';
import { linkTo, withSignIn } from '../domain/mailed-tokens.ts';
import { newToken } from '../domain/secrets.ts';
import { isStaff, newUser, type User } from '../domain/user.ts';
import { revise } from '../domain/versioned.ts';
import { issueKey } from './api-keys.ts';
import { reserveIds } from './ids.ts';
import { install } from './installation.ts';
import { ADMIN_COUNT } from './kinds.ts';
import { read } from './table/read.ts';
import { retryWhileStale } from './table/retry.ts';
import { findUser, findUserByEmail, noteOnUser, userWrites } from './users.ts';

// What an operator does with direct access to the table, and no key.

export async function hasUsers(): Promise<boolean> {
  return (await read(ADMIN_COUNT.at())) !== undefined;
}

/** A new key for the admin with this address, who is created or promoted if need be. */
export async function bootstrapAdmin(person: { name: string; email: string }): Promise<{ key: string; user: User }> {
  await install();
  return retryWhileStale(async () => {
    const now = new Date().toISOString();
    const existing = await findUserByEmail(person.email);
    if (existing && !isStaff(existing))
      throw conflict('That address belongs to a portal user, who cannot become an admin.');

    const user = existing
      ? revise(existing, { type: 'admin' }, now)
      : newUser({ ...person, id: await reserveIds('user'), type: 'admin' }, now);
    const terms = { user_id: user.id, name: 'Bootstrap', read_only: false, expires_at: null, sign_in: false };
    const { key } = await issueKey({ user_id: user.id, key_id: null }, terms, now, await userWrites(existing, user));
    return { key, user };
  });
}

/** The link of a sign-in mail, without the mail. */
export function issueSignInLink(userId: number, publicUrl: string): Promise<string> {
  return retryWhileStale(async () => {
    const user = await findUser(userId);
    if (!user) throw conflict(`There is no user ${userId}.`);
    const token = newToken(userId);
    await noteOnUser(user, withSignIn(user, token, new Date().toISOString()));
    return linkTo(publicUrl, 'sign-in', token);
  });
}
