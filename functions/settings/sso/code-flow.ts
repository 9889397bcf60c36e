import * as openid from 'openid-client';
import { invalid } from '../../../shared/domain/failure.ts';
import type { Provider } from '../../../shared/domain/sso.ts';
import { describeError, logger } from '../../../shared/runtime/log.ts';
import type { Attempt } from './attempt.ts';
import { providerFetch } from './provider-fetch.ts';

/** Whom the provider vouches for. */
export interface Identity {
  sub: string;
  /** Each source of claims about the address, the better one first. It may take a further request. */
  claims(): Promise<Record<string, unknown>[]>;
}

const NOT_ACCEPTED = "The provider's answer was not accepted. Please try again.";

/** By OAuth's error codes. The provider's own words are never passed on, since they may quote the secret. */
const REASONS = new Map([
  ['access_denied', 'The sign-in was cancelled, or the provider does not let this account use Assay.'],
  ['invalid_client', "The provider refused Assay's client id or secret. An admin must correct them."],
  ['invalid_grant', 'The sign-in has expired or has already been used. Please try again.'],
]);

function refuse(error: unknown): never {
  const isFromProvider =
    error instanceof openid.ResponseBodyError || error instanceof openid.AuthorizationResponseError;
  const reason = (isFromProvider && REASONS.get(error.error)) || NOT_ACCEPTED;
  logger.warn('A sign-in failed at the provider', { reason, error: describeError(error) });
  throw invalid('callback_url', reason);
}

function clientOf({ metadata, client_id, client_secret }: Provider): openid.Configuration {
  // Providers disagree on how a secret in a header is escaped, so it goes in the body wherever it may.
  const takesBody = metadata.token_endpoint_auth_methods_supported?.includes('client_secret_post');
  const authentication = (takesBody ? openid.ClientSecretPost : openid.ClientSecretBasic)(client_secret);
  const client = new openid.Configuration(metadata, client_id, undefined, authentication);
  client[openid.customFetch] = providerFetch;
  // `providerFetch` decides whether plain HTTP is allowed.
  openid.allowInsecureRequests(client);
  // Without this, the library trusts the connection and leaves the ID token's signature unchecked.
  openid.enableNonRepudiationChecks(client);
  return client;
}

export async function authorizationUrl(provider: Provider, attempt: Attempt, redirectUri: string): Promise<string> {
  return openid.buildAuthorizationUrl(clientOf(provider), {
    redirect_uri: redirectUri,
    scope: 'openid email',
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: await openid.calculatePKCECodeChallenge(attempt.codeVerifier),
    code_challenge_method: 'S256',
  }).href;
}

export async function identityFrom(provider: Provider, attempt: Attempt, callback: URL): Promise<Identity> {
  const client = clientOf(provider);
  const checks = { expectedState: attempt.state, expectedNonce: attempt.nonce, pkceCodeVerifier: attempt.codeVerifier };
  const tokens = await openid.authorizationCodeGrant(client, callback, checks).catch(refuse);
  const token = tokens.claims();
  if (!token?.sub) throw invalid('callback_url', NOT_ACCEPTED);

  // A provider may keep the address, or whether it is verified, out of the ID token. Okta does the latter.
  const isWhole = token.email !== undefined && token.email_verified !== undefined;
  return {
    sub: token.sub,
    async claims() {
      if (isWhole || !provider.metadata.userinfo_endpoint) return [token];
      return [token, await openid.fetchUserInfo(client, tokens.access_token, token.sub).catch(refuse)];
    },
  };
}
