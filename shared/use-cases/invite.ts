import { linkTo, mailed } from '../domain/mailed-tokens.ts';
import { newToken } from '../domain/secrets.ts';
import { newUser, type User } from '../domain/user.ts';
import { nextVersion } from '../domain/versioned.ts';
import type { Acting } from '../http/handler.ts';
import type { Request } from '../http/request.ts';
import { invitationMail } from '../mail/messages.ts';
import { sendMail } from '../mail/send.ts';
import { bestEffort } from '../runtime/log.ts';
import { reserveIds } from '../store/ids.ts';
import type { Write } from '../store/table/writes.ts';
import { noteOnUser, saveUser } from '../store/users.ts';

type Inviter = Acting & { request: Request };

/** Mail goes after the commit, so that no token is ever sent for a user who does not exist. */
async function invite(
  { request, caller, actor, now }: Inviter,
  before: User | undefined,
  user: User,
  along: Write[] = [],
) {
  const token = newToken(user.id);
  const invitation = mailed(token, now);
  const invited = { ...user, invitation };
  await saveUser(actor, before, invited, { verb: before ? 'invited' : 'created', along });

  const link = linkTo(request.publicUrl, 'invitation', token);
  const email_sent = await sendMail(user.email, invitationMail(user.name, caller.name, link));
  if (!email_sent) {
    const noted = nextVersion<User>(invited, { invitation: { ...invitation, undelivered: true } });
    await bestEffort('note an unsent invitation', noteOnUser(invited, noted));
  }
  return { user: { ...invited, email_sent }, link };
}

/** If the mail cannot be sent, the link is handed to the inviter to pass on. */
export async function inviteNewUser(
  inviter: Inviter,
  given: Pick<User, 'name' | 'email' | 'type'> & Partial<User>,
  along?: Write[],
) {
  const id = await reserveIds('user');
  const { user, link } = await invite(
    inviter,
    undefined,
    newUser({ ...given, id, invited_by: inviter.caller.id }, inviter.now),
    along,
  );
  return { ...user, invitation_url: user.email_sent ? undefined : link };
}

/** Never gives out the link: with it, the inviter could take over an account that sees more than they do. */
export async function inviteAgain(inviter: Inviter, user: User) {
  return (await invite(inviter, user, nextVersion(user, {}))).user;
}

export const asInvited = (user: User) => ({ ...user, email_sent: !user.invitation?.undelivered });
