import { useEffect } from 'preact/hooks';
import { dismissSsoCallback, finishSso } from '../../session/sso.ts';
import { useAction } from '../../state/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Gate } from './gate.tsx';
import { SsoButton } from './sso-button.tsx';

export function SsoReturnPage({ callback }: { callback: string }) {
  const { run, error } = useAction(() => finishSso(callback));
  useEffect(() => void run(), []);

  if (!error) {
    return (
      <Gate title="Signing you in">
        <p class="muted" role="status">
          Checking the answer of your identity provider…
        </p>
      </Gate>
    );
  }
  return (
    <Gate title="Single sign-on did not work">
      <ErrorNotice error={error} />
      <SsoButton text="Try again" />
      <Button kind="quiet" onClick={dismissSsoCallback}>
        Go back
      </Button>
    </Gate>
  );
}
