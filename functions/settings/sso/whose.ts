import { email } from '../../../shared/contract/input.ts';
import { invalid } from '../../../shared/domain/failure.ts';
import { bind, boundSubject, type Provider, subjectOf } from '../../../shared/domain/sso.ts';
import { isStaff } from '../../../shared/domain/user.ts';
import { findUser, findUserByEmail } from '../../../shared/store/users.ts';
import type { Identity } from './code-flow.ts';

const refusal = (sentence: string) => invalid('callback_url', sentence);

/** Entra ID has no `email_verified`. It can be set to send `xms_edov`, which says the same of the address's domain. */
const isUnverified = ({ email_verified, xms_edov }: Record<string, unknown>) =>
  [email_verified, xms_edov].some((value) => value === false || value === 'false');

async function addressOf(identity: Identity): Promise<string> {
  const claims = await identity.claims();
  if (claims.some(isUnverified)) throw refusal('The provider has not verified the e-mail address of this account.');
  const address = email.safeParse(claims.find((source) => source.email)?.email).data;
  // In lower case, the Kelvin sign is a plain k, and would make somebody else's address.
  if (!address || address !== address.normalize())
    throw refusal('The provider gave no valid e-mail address for this account.');
  return address;
}

/** The user that an account at the provider signs in as. At its first sign-in, the two are bound to each other. */
export async function userOf(identity: Identity, provider: Provider) {
  const subject = subjectOf(identity.sub);
  const knownId = provider.subjects[subject];
  const known = knownId === undefined ? undefined : await findUser(knownId);
  if (known && boundSubject(known, provider) === subject) return { user: known, provider, isFirst: false };

  const address = await addressOf(identity);
  const user = await findUserByEmail(address);
  if (!user || !isStaff(user)) {
    throw refusal(`No member of staff has the address ${address}. Ask an admin to add you. Clients sign in by mail.`);
  }
  if (boundSubject(user, provider)) {
    throw refusal(
      `${address} has already signed in with another account at the provider. Use that one, or ask an admin.`,
    );
  }
  return { ...bind(user, provider, subject), isFirst: true };
}
