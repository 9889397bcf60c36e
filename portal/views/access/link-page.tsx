import { hasStatus } from '../../api/api-error.ts';
import { signInWithLink } from '../../session/sign-in.ts';
import { useAction } from '../../state/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Gate } from './gate.tsx';
import { SpentLink } from './spent-link.tsx';

/** The token is spent by a click and not on arrival, since mail scanners open links. */
export function LinkPage({ token }: { token: string }) {
  const { run, busy, error } = useAction(() => signInWithLink(token));
  if (hasStatus(error, 422)) return <SpentLink error={error} />;
  return (
    <Gate title="Welcome back">
      <p class="muted">This link signs you in on this browser for 12 hours.</p>
      <ErrorNotice error={error} />
      <Button kind="primary" busy={busy} onClick={run}>
        Sign in
      </Button>
    </Gate>
  );
}
