import { sha256 } from './secrets.ts';
import { isStaff, type User } from './user.ts';
import { nextVersion, type Versioned } from './versioned.ts';

/** The part of a provider's discovery document that a sign-in uses, under OpenID's own names. */
export type ProviderMetadata = {
  issuer: string;
  authorization_endpoint: string;
  token_endpoint: string;
  jwks_uri: string;
  userinfo_endpoint?: string;
  token_endpoint_auth_methods_supported?: string[];
  id_token_signing_alg_values_supported?: string[];
  authorization_response_iss_parameter_supported?: boolean;
};

/** The OpenID Connect provider through which staff sign in. */
export interface Provider extends Versioned {
  issuer: string;
  client_id: string;
  client_secret: string;
  required: boolean;
  metadata: ProviderMetadata;
  /** Each attempt's state, nonce and PKCE code are derived with it. Another issuer or client id has a new one. */
  attempt_key: string;
  /** The user that each subject has signed in as. An entry counts only while that user's `sso_subject` agrees. */
  subjects: Record<string, number>;
}

/** A *subject* is an account at the provider: the hash of its `sub`, which may be long, or personal. */
export const subjectOf = (sub: string): string => sha256(sub).slice(0, 32);

export const mustUseProvider = (user: User, provider: Provider | undefined): boolean =>
  isStaff(user) && provider?.required === true;

/** The subject that alone may sign in as this user, if there is one yet. */
export function boundSubject({ id, sso_subject }: User, { subjects }: Provider): string | undefined {
  return sso_subject !== undefined && subjects[sso_subject] === id ? sso_subject : undefined;
}

export function bind(user: User, provider: Provider, subject: string) {
  const others = Object.entries(provider.subjects).filter(([, id]) => id !== user.id);
  return {
    user: nextVersion(user, { sso_subject: subject }),
    provider: nextVersion(provider, { subjects: { ...Object.fromEntries(others), [subject]: user.id } }),
  };
}
