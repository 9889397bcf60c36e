import type { ComponentChildren } from 'preact';
import { links } from '../links.ts';
import { LinkButton } from './button.tsx';
import { Title } from './page-header.tsx';

export function NotFound({ children }: { children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Title text="Not found" />
      <p>This page does not exist, was deleted, or is not shared with you.</p>
      <LinkButton href={links.projects}>Go to your projects</LinkButton>
      {children}
    </div>
  );
}
