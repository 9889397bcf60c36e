import { BASE_PATH } from '../../../shared/contract/route.ts';
import { LIMITS } from '../../../shared/domain/limits.ts';
import { parseKeySecret } from '../../../shared/domain/secrets.ts';
import { after, HOUR } from '../../../shared/domain/time.ts';
import { type Api, apiAt } from '../api.ts';
import { type Checks, ensure, ensureRefusal, probe } from './check.ts';

export const gatewayChecks: Checks = {
  async 'The health route and the API description need no key'({ api }) {
    for (const path of ['/health', '/openapi.json']) {
      const response = await fetch(`${api.origin}${BASE_PATH}${path}`);
      ensure(response.ok, `${path} got ${response.status}.`);
      await response.json();
    }
  },

  async 'The portal is served'({ api }) {
    const response = await fetch(api.origin);
    ensure(response.ok && /<html/i.test(await response.text()), `${api.origin} got ${response.status}, and no page.`);
  },

  async 'A missing or unknown key gets 401'({ api }) {
    await ensureRefusal(fetch(`${api.origin}${BASE_PATH}/me`), 401);
    await ensureRefusal(probe({ ...api, key: 'asy_unknown' }, 'GET', '/me'), 401);
  },

  async 'An unknown route gets 404, and a wrong method 405'({ api }) {
    await ensureRefusal(probe(api, 'GET', '/no-such-route'), 404);
    await ensureRefusal(probe(api, 'PUT', '/me'), 405);
  },

  async 'A body over the limit gets 413'({ api, findingUuid }) {
    const body = { poc: 'x'.repeat(LIMITS.jsonBodyBytes) };
    await ensureRefusal(probe(api, 'PATCH', `/findings/${findingUuid}`, body), 413);
  },

  async 'A revoked key fails at once'({ api }) {
    const terms = { name: 'Smoke test', read_only: true, expires_at: await shortExpiry(api) };
    const { id, key } = (await api.call('createKey', { body: terms })).data;
    const holder = apiAt(api.origin, key);
    try {
      await holder.call('getMe');
    } finally {
      await api.call('revokeKey', { path: { key_id: id } });
    }
    await ensureRefusal(probe(holder, 'GET', '/me'), 401);
  },
};

/** In case the key cannot be revoked. It may not outlast the key that makes it. */
async function shortExpiry(api: Api): Promise<string> {
  const { data: keys } = await api.call('listKeys');
  const own = keys.find(({ id }) => id === parseKeySecret(api.key)?.keyId);
  return own?.expires_at ?? after(new Date().toISOString(), HOUR);
}
