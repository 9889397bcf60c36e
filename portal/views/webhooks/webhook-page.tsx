import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Body } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useMe, useRights } from '../../session/me.ts';
import { go } from '../../state/address.ts';
import { useLoad } from '../../state/use-load.ts';
import { formatMoment } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { Deliveries } from './deliveries.tsx';
import { eventsOf, FORMATS, hostOf, StateBadge, type Webhook } from './webhook.tsx';
import { WebhookDialog } from './webhook-dialog.tsx';

export function WebhookPage({ id }: { id: string }) {
  const load = useLoad((signal) => call('getWebhook', { path: { webhook_id: id }, signal }), [id]);
  return <Loaded load={load}>{({ data }) => <WebhookView webhook={data} reload={load.reload} />}</Loaded>;
}

function WebhookView({ webhook, reload }: { webhook: Webhook; reload(): void }) {
  const { writes } = useRights();
  const [pings, setPings] = useState(0);
  const { active, failing_since, expires_at, project_id } = webhook;
  const path = { webhook_id: webhook.id };
  const list = useMe().id === webhook.user_id ? links.webhooks : links.user(webhook.user_id);
  const save = (body: Body<'updateWebhook'>) => call('updateWebhook', { path, body }).then(reload);

  const detail = (
    <>
      <StateBadge webhook={webhook} />
      <span>
        {FORMATS[webhook.format]} · {project_id === null ? 'All projects' : 'One project'} · {eventsOf(webhook)}
        {expires_at && ` · Ends with its API key, ${formatMoment(expires_at)}`}
      </span>
    </>
  );

  return (
    <>
      <PageHeader title={hostOf(webhook)} tab="Webhook" trail={[{ href: list, text: 'Webhooks' }]} detail={detail}>
        {writes && (
          <>
            <ActionButton action={() => call('testWebhook', { path }).then(() => setPings((count) => count + 1))}>
              Send a test
            </ActionButton>
            <ActionButton action={() => save({ active: !active })}>{active ? 'Turn off' : 'Turn on'}</ActionButton>
            <DialogButton
              icon="edit"
              dialog={(close) => <WebhookDialog webhook={webhook} save={save} onClose={close} />}
            >
              Edit
            </DialogButton>
            <ConfirmButton
              icon="trash"
              question={`Delete the webhook to ${hostOf(webhook)}?`}
              consequence="Nothing more is sent to it, and its deliveries can no longer be seen."
              submit="Delete"
              action={() => call('deleteWebhook', { path }).then(() => go(list))}
            >
              Delete
            </ConfirmButton>
          </>
        )}
      </PageHeader>
      {failing_since && (
        <Notice tone="warning">
          Every attempt since {formatMoment(failing_since)} has failed.{' '}
          {active ? 'After three days of that, it is turned off.' : 'Mend the receiver, and then turn it on.'}
        </Notice>
      )}
      <Deliveries webhookId={webhook.id} pings={pings} onProgress={reload} />
    </>
  );
}
