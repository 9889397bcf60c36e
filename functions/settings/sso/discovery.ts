import { allowInsecureRequests, customFetch, discovery } from 'openid-client';
import * as z from 'zod';
import { invalid } from '../../../shared/domain/failure.ts';
import type { ProviderMetadata } from '../../../shared/domain/sso.ts';
import { refusalOf } from '../../../shared/outbound/call-out.ts';
import { describeError, logger } from '../../../shared/runtime/log.ts';
import { providerFetch } from './provider-fetch.ts';

const address = z.url().max(2000);
const names = z.array(z.string().max(100)).max(100).optional();

const Metadata = z.object({
  issuer: address,
  authorization_endpoint: address,
  token_endpoint: address,
  jwks_uri: address,
  userinfo_endpoint: address.optional(),
  token_endpoint_auth_methods_supported: names,
  id_token_signing_alg_values_supported: names,
  authorization_response_iss_parameter_supported: z.boolean().optional(),
});

const ENDPOINTS = ['authorization_endpoint', 'token_endpoint', 'jwks_uri', 'userinfo_endpoint'] as const;

const NOT_DISCOVERED =
  'The issuer could not be discovered. Its /.well-known/openid-configuration must answer with no redirect, ' +
  'and name exactly this issuer, with its endpoints and keys.';

/** No refusal quotes the answer, which may be any page that the address leads to. */
export async function discover(issuer: string, clientId: string): Promise<ProviderMetadata> {
  const refusal = await refusalOf(issuer);
  if (refusal) throw invalid('issuer', `The issuer ${refusal}.`);

  // `providerFetch` decides whether plain HTTP is allowed.
  const options = { [customFetch]: providerFetch, execute: [allowInsecureRequests] };
  const found = await discovery(new URL(issuer), clientId, undefined, undefined, options).catch((error: unknown) => {
    logger.warn('Could not discover a provider', { error: describeError(error) });
  });
  const metadata = Metadata.safeParse(found?.serverMetadata()).data;
  // The library lets Entra ID's issuer for all tenants pass, any of which could claim a user's address.
  if (!metadata || new URL(metadata.issuer).href !== new URL(issuer).href) throw invalid('issuer', NOT_DISCOVERED);

  for (const endpoint of ENDPOINTS) {
    const url = metadata[endpoint];
    const fault = url && (await refusalOf(url));
    if (fault) throw invalid('issuer', `The issuer's ${endpoint} ${fault}.`);
  }
  return metadata;
}
