import { SSO_REQUIRED_MESSAGE } from '../../../shared/domain/failure.ts';
import { links } from '../../links.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Gate } from './gate.tsx';
import { SsoButton } from './sso-button.tsx';

export function SpentLink({ error }: { error: Error | undefined }) {
  if (error?.message === SSO_REQUIRED_MESSAGE) {
    return (
      <Gate title="Use single sign-on">
        <p class="muted">Your account is ready. Staff sign in through the firm's identity provider, not by a link.</p>
        <SsoButton text="Continue to sign-on" />
      </Gate>
    );
  }
  return (
    <Gate title="This link no longer works">
      <p class="muted">It has expired, or was used already. You can sign in with a fresh one.</p>
      <LinkButton kind="primary" href={links.home}>
        Go to sign-in
      </LinkButton>
    </Gate>
  );
}
