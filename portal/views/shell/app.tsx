import { call } from '../../api/call.ts';
import { loadBranding } from '../../session/branding.ts';
import { MeContext } from '../../session/me.ts';
import { useSsoCallback } from '../../session/sso.ts';
import { useSessionState } from '../../session/store.ts';
import { useAddress } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Toasts } from '../../ui/toast.tsx';
import { InvitationPage } from '../access/invitation-page.tsx';
import { LinkPage } from '../access/link-page.tsx';
import { SignInPage } from '../access/sign-in-page.tsx';
import { SsoReturnPage } from '../access/sso-return-page.tsx';
import { LeftBehind } from '../pending/left-behind.tsx';
import { RunningTasks } from '../pending/running-tasks.tsx';
import { CurrentPage } from './current-page.tsx';
import { pagesAt } from './pages.ts';
import { TopBar } from './top-bar.tsx';

export function App() {
  const { session, expired } = useSessionState();
  const [, kind, token] = useAddress().path.split('/');
  const ssoCallback = useSsoCallback();
  useLoad(loadBranding, []);

  if (ssoCallback) return <SsoReturnPage callback={ssoCallback} />;
  if (kind === 'invitation' && token) return <InvitationPage key={token} token={token} />;
  if (kind === 'sign-in' && token) return <LinkPage key={token} token={token} />;
  return session ? <SignedIn key={session.key} /> : <SignInPage expired={expired} />;
}

function SignedIn() {
  const me = useLoad((signal) => call('getMe', { signal }), []);
  const { path } = useAddress();
  // The page's script travels while the API says who this is. The page itself reports a failure.
  useLoad(async () => pagesAt(path)[0]?.View.preload(), []);
  return (
    <Loaded load={me}>
      {({ data }) => (
        <MeContext.Provider value={data}>
          <TopBar />
          <main class="page">
            <RunningTasks />
            <LeftBehind />
            <CurrentPage />
            <Toasts />
          </main>
        </MeContext.Provider>
      )}
    </Loaded>
  );
}
