import { afterAll } from '@jest/globals';
import { dataOf } from './builders.ts';
import type * as Lasting from './openid-provider.ts';

const providers = [];
afterAll(() => Promise.all(providers.map((provider) => provider.stop())));

/** A provider that knows this instance, until the end of the test file. */
export async function providerFor({ url, admin, anonymous }) {
  const { startProvider }: typeof Lasting = await importLasting(new URL('openid-provider.ts', import.meta.url));
  const provider = await startProvider(url);
  providers.push(provider);

  /** The body to accept, after a visit to the provider. */
  async function comeBack(account: string) {
    const { url, verifier } = await dataOf(anonymous.post('/sign-in/sso'));
    return { verifier, callback_url: await provider.visit(url, account) };
  }

  const use = (changes = {}) =>
    dataOf(admin.put('/settings/sso', { ...provider.settings, required: false, ...changes }));
  return Object.assign(provider, { comeBack, use });
}
