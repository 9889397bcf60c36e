import { LIMITS } from './limits.ts';
import { matchesHash, sha256 } from './secrets.ts';
import { after, DAY, HOUR, type Instant, MINUTE } from './time.ts';
import type { MailedToken, User } from './user.ts';
import { nextVersion } from './versioned.ts';

// One-time tokens are kept, as hashes, on their user. Spending or voiding one is then a change to that one item.

const INVITATION_LASTS = 7 * DAY;
const SIGN_IN_LASTS = 15 * MINUTE;

export const SIGN_IN_KEY_LASTS = 12 * HOUR;

/** The token is in the fragment, which browsers send to no server. */
export const linkTo = (publicUrl: string, page: 'invitation' | 'sign-in' | 'findings', token: string): string =>
  `${publicUrl}/#/${page}/${token}`;

export const mailed = (token: string, now: Instant): MailedToken => ({ hash: sha256(token), sent_at: now });

const isGood = ({ hash, sent_at }: MailedToken, lasts: number, token: string, now: Instant) =>
  matchesHash(token, hash) && now < after(sent_at, lasts);

/** The user once the token is spent, or nothing if it is no good. */
export function spendInvitation(user: User, token: string, now: Instant): User | undefined {
  const { invitation } = user;
  if (!invitation || !isGood(invitation, INVITATION_LASTS, token, now)) return undefined;
  return nextVersion(user, { invitation: { ...invitation, hash: null } });
}

export function spendSignIn(user: User, token: string, now: Instant): User | undefined {
  const spent = user.sign_ins.find((signIn) => isGood(signIn, SIGN_IN_LASTS, token, now));
  if (!spent) return undefined;
  return nextVersion(user, { sign_ins: user.sign_ins.map((one) => (one === spent ? { ...one, hash: null } : one)) });
}

const recentSignIns = (user: User, now: Instant) => user.sign_ins.filter(({ sent_at }) => now < after(sent_at, HOUR));

export const maySendSignIn = (user: User, now: Instant): boolean =>
  recentSignIns(user, now).length < LIMITS.signInLinksAnHour;

export function withSignIn(user: User, token: string, now: Instant): User {
  return nextVersion(user, { sign_ins: [...recentSignIns(user, now), mailed(token, now)] });
}

/** For a changed address: whatever was sent to the old one, or signed in by it, no longer works. */
export const withTokensVoid = (user: User): User => ({
  ...user,
  invitation: null,
  sign_ins: [],
  sso_subject: undefined,
});
