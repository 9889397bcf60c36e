import { useState } from 'preact/hooks';
import { LIMITS } from '../../../shared/domain/limits.ts';
import { branding } from '../../session/branding.ts';
import { requestLink, signInWithKey } from '../../session/sign-in.ts';
import { useObservable } from '../../state/observable.ts';
import { useAction } from '../../state/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { Gate } from './gate.tsx';
import { SsoButton } from './sso-button.tsx';

export function SignInPage({ expired }: { expired?: boolean }) {
  const [byKey, setByKey] = useState(false);
  const [sentTo, setSentTo] = useState<string>();
  const hasSso = useObservable(branding)?.sso;

  if (sentTo) {
    return (
      <Gate title="Check your mail">
        <p class="muted">
          If <strong>{sentTo}</strong> has an account, a sign-in link is on its way. It works once, for 15 minutes.
        </p>
        <p class="muted">
          An address gets at most {LIMITS.signInLinksAnHour} links an hour. If you have asked more often, use the last
          one or try again later.
        </p>
        {hasSso && <p class="muted">Staff get no link if the firm requires single sign-on.</p>}
        <Button onClick={() => setSentTo(undefined)}>Use another address</Button>
      </Gate>
    );
  }
  return (
    <Gate title="Sign in">
      {expired && <Notice tone="warning">Your session has ended. Unsaved text stays in this tab.</Notice>}
      {byKey ? <KeyForm /> : <MailForm onSent={setSentTo} />}
      {hasSso && <SsoButton kind="plain" text="Staff: use single sign-on" />}
      <Button kind="quiet" onClick={() => setByKey(!byKey)}>
        {byKey ? 'Get a link by mail instead' : 'Use an API key instead'}
      </Button>
    </Gate>
  );
}

function MailForm({ onSent }: { onSent(email: string): void }) {
  const [email, setEmail] = useState('');
  const { run, busy, error } = useAction(() => requestLink(email).then(() => onSent(email)));
  return (
    <Form onSubmit={run}>
      <p class="muted">There is no password. We mail you a link that signs you in.</p>
      <TextField label="E-mail address" type="email" required value={email} onChange={setEmail} />
      <ErrorNotice error={error} />
      <Button kind="primary" icon="mail" busy={busy}>
        Mail me a link
      </Button>
    </Form>
  );
}

function KeyForm() {
  const [key, setKey] = useState('');
  const { run, busy, error } = useAction(() => signInWithKey(key.trim()));
  return (
    <Form onSubmit={run}>
      <p class="muted">The key is kept in this tab only. Signing out forgets it, and does not revoke it.</p>
      <TextField label="API key" type="password" placeholder="asy_…" required value={key} onChange={setKey} />
      <ErrorNotice error={error} />
      <Button kind="primary" icon="key" busy={busy}>
        Sign in
      </Button>
    </Form>
  );
}
