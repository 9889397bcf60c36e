import { links } from '../../links.ts';
import { AccountHeader } from '../account/account-header.tsx';
import { WebhookList } from './webhook-list.tsx';

export function WebhooksPage() {
  return (
    <>
      <AccountHeader current={links.webhooks}>
        A webhook tells a chat channel or a program of yours when something happens. It hears only what you may read.
      </AccountHeader>
      <WebhookList />
    </>
  );
}
