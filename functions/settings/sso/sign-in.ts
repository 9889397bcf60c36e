import { userAsSeenBy } from '../../../shared/access/user-view.ts';
import { ssoRoutes as routes } from '../../../shared/contract/sso.ts';
import { conflict, invalid } from '../../../shared/domain/failure.ts';
import { SIGN_IN_KEY_LASTS } from '../../../shared/domain/mailed-tokens.ts';
import { after } from '../../../shared/domain/time.ts';
import { handle } from '../../../shared/http/handler.ts';
import { issueKey } from '../../../shared/store/api-keys.ts';
import { findProvider, signInWrites, spendAttempt } from '../../../shared/store/sso.ts';
import { retryWhileStale } from '../../../shared/store/table/retry.ts';
import { attemptOf, endOf, newVerifier } from './attempt.ts';
import { redirectUriOf } from './provider.ts';
import { userOf } from './whose.ts';

/** Every visitor of the portal reaches this function, and few need the library. */
const codeFlow = () => import('./code-flow.ts');

const noLongerGood = () => invalid('verifier', 'The sign-in has expired or has already been used. Please try again.');

export const startSso = handle(routes.startSso, {
  async run({ request, now }) {
    const provider = await findProvider();
    if (!provider) throw conflict('Single sign-on is not set up.');
    const verifier = newVerifier(now);
    const { authorizationUrl } = await codeFlow();
    const url = await authorizationUrl(provider, attemptOf(verifier, provider), redirectUriOf(request));
    return { data: { url, verifier } };
  },
});

export const acceptSso = handle(routes.acceptSso, {
  async run({ request, body: { verifier, callback_url }, now }) {
    const [asked, end] = [await findProvider(), endOf(verifier, now)];
    if (!asked || !end) throw noLongerGood();
    const attempt = attemptOf(verifier, asked);
    const callback = new URL(new URL(callback_url).search, redirectUriOf(request));
    const identity = await (await codeFlow()).identityFrom(asked, attempt, callback);

    // The provider takes its code once, so a lost race starts again from here.
    return retryWhileStale(async () => {
      const provider = await findProvider();
      if (provider?.attempt_key !== asked.attempt_key) throw noLongerGood();
      const found = await userOf(identity, provider);
      const { user } = found;
      const terms = { name: 'Single sign-on', expires_at: after(now, SIGN_IN_KEY_LASTS), sign_in: true };
      const writes = [spendAttempt(attempt.state, end, noLongerGood()), ...signInWrites(found)];
      const actor = { user_id: user.id, key_id: null };
      const key = await issueKey(actor, { ...terms, user_id: user.id, read_only: false }, now, writes);
      return { data: { ...key, user: userAsSeenBy(undefined, user) } };
    });
  },
});
