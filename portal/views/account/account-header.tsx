import type { ComponentChildren } from 'preact';
import { links } from '../../links.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { Tabs } from '../../ui/tabs.tsx';

const TABS = [
  { href: links.keys, text: 'API keys' },
  { href: links.webhooks, text: 'Webhooks' },
  { href: links.notifications, text: 'Notifications' },
];

export function AccountHeader({ current, children }: { current: string; children: ComponentChildren }) {
  return (
    <>
      <PageHeader title="Your account" tab={TABS.find(({ href }) => href === current)?.text} />
      <Tabs label="Your account" tabs={TABS} current={current} />
      <p class="muted">{children}</p>
    </>
  );
}
