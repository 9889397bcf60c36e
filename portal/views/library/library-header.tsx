import type { ComponentChildren } from 'preact';
import { links } from '../../links.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { Tabs } from '../../ui/tabs.tsx';

const TABS = [
  { href: links.templates, text: 'For findings' },
  { href: links.reportTemplates, text: 'For reports' },
];

export const LIBRARY = { href: links.templates, text: 'Templates' };

export function LibraryHeader({ current, children }: { current: string; children?: ComponentChildren }) {
  return (
    <>
      <PageHeader title="Templates">{children}</PageHeader>
      <Tabs label="Templates" tabs={TABS} current={current} />
    </>
  );
}
