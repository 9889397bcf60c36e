import type { ComponentChildren } from 'preact';
import type { Item } from '../../api/types.ts';
import { useMe, useRights } from '../../session/me.ts';
import { formatMoment } from '../../text/format.ts';
import { Badge } from '../../ui/badges.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { RevokeKeyDialog } from './revoke-key-dialog.tsx';

interface Props {
  item: Item<'listKeys'>;
  onRevoked(): void;
  /** Whose it is, in a list of several people's keys. */
  children?: ComponentChildren;
}

export function KeyRow({ item, onRevoked, children }: Props) {
  const { writes } = useRights();
  const isInUse = useMe().key.id === item.id;

  return (
    <li class="row">
      <Icon name="key" />
      <div class="grows">
        <div class="detail">
          <strong>{item.name}</strong>
          <code>{item.hint}</code>
          {children}
          {isInUse && <Badge tone="accent">This session</Badge>}
          {item.read_only && <Badge>Read-only</Badge>}
        </div>
        <small>
          {expiryOf(item.expires_at)} ·{' '}
          {item.last_used_at ? `Last used ${formatMoment(item.last_used_at)}` : 'Never used'}
        </small>
      </div>
      {writes && (
        <DialogButton
          label={`Revoke ${item.name}`}
          dialog={(close) => <RevokeKeyDialog item={item} onRevoked={onRevoked} onClose={close} />}
        >
          Revoke
        </DialogButton>
      )}
    </li>
  );
}

function expiryOf(time: string | null): string {
  if (time === null) return 'Never expires';
  return `${Date.parse(time) > Date.now() ? 'Expires' : 'Expired'} ${formatMoment(time)}`;
}
