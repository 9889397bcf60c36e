import { type ProviderChanges, ssoRoutes as routes } from '../../../shared/contract/sso.ts';
import { type FieldErrors, invalidFields } from '../../../shared/domain/failure.ts';
import type { Provider } from '../../../shared/domain/sso.ts';
import { handle } from '../../../shared/http/handler.ts';
import type { Request } from '../../../shared/http/request.ts';
import { findProvider, removeProvider, saveProvider } from '../../../shared/store/sso.ts';
import { newSecret } from './attempt.ts';

/** The portal's front page. */
export const redirectUriOf = ({ publicUrl }: Request): string => `${publicUrl}/`;

const answerOf = (request: Request, { issuer, client_id, required }: Provider) => ({
  issuer,
  client_id,
  required,
  redirect_uri: redirectUriOf(request),
});

export const getSso = handle(routes.getSso, {
  async run({ request }) {
    const provider = await findProvider();
    return { data: provider ? answerOf(request, provider) : null };
  },
});

/** A stored secret is never sent to another issuer. */
function credentialsOf(changes: ProviderChanges, stored: Provider | undefined) {
  const { issuer = stored?.issuer, client_id = stored?.client_id } = changes;
  const client_secret = changes.client_secret ?? (issuer === stored?.issuer ? stored?.client_secret : undefined);
  if (issuer && client_id && client_secret) return { issuer, client_id, client_secret };

  const errors: FieldErrors = {};
  if (!issuer) errors.issuer = ['The issuer field is required.'];
  if (!client_id) errors.client_id = ['The client id field is required.'];
  if (!client_secret) errors.client_secret = ['The client secret field is required for a new issuer.'];
  throw invalidFields(errors);
}

export const setSso = handle(routes.setSso, {
  async run({ request, actor, body }) {
    const stored = await findProvider();
    const credentials = credentialsOf(body, stored);
    const { issuer, client_id } = credentials;
    const same = stored?.issuer === issuer && stored.client_id === client_id ? stored : undefined;
    const required = body.required ?? stored?.required ?? false;

    // Mailed links can be let back in while the provider is down.
    const isRelaxed = same?.required && !required;
    const provider: Provider = {
      ...(same ?? { attempt_key: newSecret(), subjects: {} }),
      ...credentials,
      required,
      metadata: isRelaxed ? same.metadata : await (await import('./discovery.ts')).discover(issuer, client_id),
      version: (stored?.version ?? 0) + 1,
    };
    await saveProvider(actor, provider);
    return { data: answerOf(request, provider) };
  },
});

export const deleteSso = handle(routes.deleteSso, {
  async run({ actor }) {
    const provider = await findProvider();
    if (provider) await removeProvider(actor, provider);
    return {};
  },
});
