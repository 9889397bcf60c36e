import { useState } from 'preact/hooks';
import { hasStatus } from '../../api/api-error.ts';
import { call } from '../../api/call.ts';
import { type LastingKey, signInWithInvitation } from '../../session/sign-in.ts';
import { useAction } from '../../state/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Secret } from '../../ui/secret.tsx';
import { Gate } from './gate.tsx';
import { SpentLink } from './spent-link.tsx';

/** The token is spent by a click and not on arrival, since mail scanners open links. */
export function InvitationPage({ token }: { token: string }) {
  const [wantsKey, setWantsKey] = useState(false);
  // Held here, so that a failure after the token is spent can be retried.
  const [lasting, setLasting] = useState<LastingKey>();

  const { run, busy, error } = useAction(async () => {
    if (lasting) return signInWithInvitation(lasting, wantsKey);
    const { data } = await call('acceptInvitation', { body: { token } });
    setLasting(data);
    if (!wantsKey) await signInWithInvitation(data, false);
  });

  if (!lasting && hasStatus(error, 422)) return <SpentLink error={error} />;
  if (lasting && wantsKey) {
    return (
      <Gate title="Your API key">
        <p class="muted">Copy it now: it is not shown again. It never expires, and you can revoke it under Account.</p>
        <Secret value={lasting.key} />
        <ErrorNotice error={error} />
        <Button kind="primary" busy={busy} onClick={run}>
          Continue
        </Button>
      </Gate>
    );
  }
  return (
    <Gate title="You are invited">
      <p class="muted">
        Accepting signs you in on this browser for 12 hours. After that you sign in with a mailed link. There is no
        password.
      </p>
      <Checkbox label="Also give me an API key for scripts" value={wantsKey} onChange={setWantsKey} />
      <ErrorNotice error={error} />
      <Button kind="primary" busy={busy} onClick={run}>
        Accept invitation
      </Button>
    </Gate>
  );
}
