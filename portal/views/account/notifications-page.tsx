import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Me } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useMe, useRights } from '../../session/me.ts';
import { useAction } from '../../state/use-action.ts';
import { useLoad } from '../../state/use-load.ts';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/fields.tsx';
import { Form, FormError } from '../../ui/form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Section } from '../../ui/section.tsx';
import { toast } from '../../ui/toast.tsx';
import { AccountHeader } from './account-header.tsx';

type Choice = Me['notifications'];

const CHOICES: Record<Choice, string> = { instant: 'At once', daily: 'In one digest a day', off: 'Never' };

const HINTS: Record<Choice, string> = {
  instant: 'Past 20 mails in an hour, the rest wait for the digest.',
  daily: 'It goes out at 07:00 UTC, on days when something has happened.',
  off: 'Sign-in links still reach you, and so does word of a webhook that was turned off.',
};

const OCCASIONS = {
  staff: [
    'A client comments, a retest is requested or a risk is accepted in one of your projects.',
    'Your review is asked for.',
    'A retest or a review that you asked for is answered.',
  ],
  client: ['A report is published.', 'The testers comment on a finding.', 'A retest that you asked for is answered.'],
};

export function NotificationsPage() {
  const { email } = useMe();
  const { isStaff } = useRights();
  // The session's copy is as old as the session.
  const load = useLoad((signal) => call('getMe', { signal }), []);
  return (
    <>
      <AccountHeader current={links.notifications}>
        Mail goes to {email}. It names the project and links here, and never holds a finding's title or text.
      </AccountHeader>
      <div class="card stack">
        <Section title="You are mailed when">
          <ul>
            {OCCASIONS[isStaff ? 'staff' : 'client'].map((occasion) => (
              <li key={occasion}>{occasion}</li>
            ))}
          </ul>
        </Section>
        <Loaded load={load}>{({ data }) => <ChoiceForm stored={data.notifications} />}</Loaded>
      </div>
    </>
  );
}

function ChoiceForm({ stored }: { stored: Choice }) {
  const { writes } = useRights();
  const [notifications, setNotifications] = useState(stored);
  const { run, busy, error } = useAction(async () => {
    await call('updateMe', { body: { notifications } });
    toast('Your choice is saved');
  });
  return (
    <Form onSubmit={run} error={error}>
      <div class="field-pairs">
        <Select
          label="Send mail"
          hint={HINTS[notifications]}
          options={CHOICES}
          value={notifications}
          onChange={setNotifications}
        />
      </div>
      <FormError />
      {writes && (
        <div class="actions">
          <Button kind="primary" busy={busy}>
            Save
          </Button>
        </div>
      )}
    </Form>
  );
}
