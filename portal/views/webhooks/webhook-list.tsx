import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Answer } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Secret } from '../../ui/secret.tsx';
import { Panel } from '../../ui/section.tsx';
import { type Column, RowLink, Table } from '../../ui/table.tsx';
import { eventsOf, FORMATS, hostOf, StateBadge, type Webhook } from './webhook.tsx';
import { WebhookDialog } from './webhook-dialog.tsx';

const COLUMNS: Column<Webhook>[] = [
  {
    header: 'Receiver',
    kind: 'title',
    cell: (webhook) => <RowLink href={links.webhook(webhook.id)} text={hostOf(webhook)} note={eventsOf(webhook)} />,
  },
  { header: 'Format', cell: ({ format }) => FORMATS[format] },
  { header: 'State', cell: (webhook) => <StateBadge webhook={webhook} /> },
];

/** The user's own webhooks, or for an admin those of `ownerId`. */
export function WebhookList({ ownerId }: { ownerId?: number }) {
  const { writes } = useRights();
  const load = useLoad((signal) => call('listWebhooks', { query: { user_id: ownerId }, signal }), [ownerId]);
  const [fresh, setFresh] = useState<Answer<'createWebhook'>['data']>();

  const dialog = (close: () => void) => (
    <WebhookDialog
      save={async (body) => {
        setFresh((await call('createWebhook', { body })).data);
        load.reload();
      }}
      onClose={close}
    />
  );
  const create = writes && ownerId === undefined && (
    <DialogButton icon="plus" dialog={dialog}>
      New webhook
    </DialogButton>
  );

  return (
    <>
      {fresh?.format === 'json' && (
        <Notice tone="good">
          <div class="stack tight">
            <p>Requests to {hostOf(fresh)} are signed with this secret. Copy it now: it is not shown again.</p>
            <Secret value={fresh.secret} />
          </div>
        </Notice>
      )}
      <Panel title={ownerId === undefined ? 'Your webhooks' : 'Webhooks'} action={create}>
        <Loaded load={load}>
          {({ data }) =>
            data.length === 0 ? (
              <p class="panel-note">None.</p>
            ) : (
              <Table label="Webhooks" rows={data} keyOf={({ id }) => id} columns={COLUMNS} busy={load.pending} />
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}
