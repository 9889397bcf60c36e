import type { ComponentChildren } from 'preact';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { Tabs } from '../../ui/tabs.tsx';

const TABS = [
  { href: links.staff, text: 'Staff' },
  { href: links.teams, text: 'Teams' },
  { href: links.settings, text: 'Settings', adminsOnly: true },
  { href: links.lists, text: 'Lists', adminsOnly: true },
  { href: links.auditLog, text: 'Audit log', adminsOnly: true },
];

export function FirmHeader({ current, children }: { current: string; children?: ComponentChildren }) {
  const { isAdmin } = useRights();
  const tabs = TABS.filter(({ adminsOnly }) => isAdmin || !adminsOnly);
  return (
    <>
      <PageHeader title="Your firm" tab={tabs.find(({ href }) => href === current)?.text}>
        {children}
      </PageHeader>
      <Tabs label="Your firm" tabs={tabs} current={current} />
    </>
  );
}
