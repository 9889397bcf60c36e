import { generateKeyPairSync, randomUUID } from 'node:crypto';
import Provider from 'oidc-provider';
import { listenOnLoopback } from '../../lib/local/loopback.ts';

const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
const KEY = newKey();

const SIGN_IN_PAGE = `<!doctype html><title>Provider</title>
<form><label>Account <input name="account"></label><button>Continue</button></form><a href="?account=">Cancel</a>`;

/**
 * A real OpenID Connect provider on loopback. As the standard has it, its ID token holds no address, which a client
 * must ask for. `interfere` may answer a request first.
 */
export async function startProvider(assayUrl: string) {
  const accounts = new Map<string, object>();
  const control = { interfere: (_request, _response): unknown => false };
  const server = await listenOnLoopback((request, response) => {
    if (control.interfere(request, response)) return;
    void (request.url.startsWith('/interaction/') ? interact(request, response) : serve(request, response));
  });
  const client = { client_id: 'assay', client_secret: `${randomUUID()}+/=` };
  const provider = new Provider(server.url, {
    clients: [{ ...client, redirect_uris: [`${assayUrl}/`] }],
    jwks: { keys: [{ ...KEY, kid: 'only' }] },
    cookies: { keys: [randomUUID()] },
    claims: { email: ['email', 'email_verified', 'xms_edov'] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts.get(sub) }) }),
  });
  const serve = provider.callback();

  async function interact(request, response) {
    const accountId = new URL(request.url, server.url).searchParams.get('account');
    if (accountId === null) return response.writeHead(200, { 'content-type': 'text/html' }).end(SIGN_IN_PAGE);
    if (accountId === '') return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope('openid email');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  /** Goes where a browser would, signs in or with no account cancels, and gives the address that it comes back to. */
  async function visit(url: string, account: string): Promise<string> {
    const cookies = [];
    let next = new URL(url);
    while (next.origin === server.url) {
      if (next.pathname.startsWith('/interaction/')) next.searchParams.set('account', account);
      const { headers } = await fetch(next, { redirect: 'manual', headers: { cookie: cookies.join('; ') } });
      cookies.unshift(...headers.getSetCookie().map((cookie) => cookie.split(';')[0]));
      if (!headers.has('location')) throw new Error(`The provider stopped at ${next.pathname}.`);
      next = new URL(headers.get('location'), next);
    }
    return next.href;
  }

  /** Gives the account's `sub`. With one given, it changes what that account claims. */
  function account(claims: object, sub: string = randomUUID()): string {
    accounts.set(sub, claims);
    return sub;
  }

  const otherKeys = () => ({ keys: [{ kty: 'RSA', e: 'AQAB', n: newKey().n, kid: 'only' }] });
  return Object.assign(control, {
    settings: { issuer: server.url, ...client },
    account,
    visit,
    otherKeys,
    stop: server.stop,
  });
}
