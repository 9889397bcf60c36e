import { links } from '../../links.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Gate } from './gate.tsx';

export function SpentLink() {
  return (
    <Gate title="This link no longer works">
      <p class="muted">It has expired, or was used already. You can sign in with a fresh one.</p>
      <LinkButton kind="primary" href={links.home}>
        Go to sign-in
      </LinkButton>
    </Gate>
  );
}
