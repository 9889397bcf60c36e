import { links } from '../../links.ts';
import { useMe } from '../../session/me.ts';
import { useAddress } from '../../state/address.ts';
import { Avatar } from '../../ui/avatar.tsx';
import { Badge } from '../../ui/badges.tsx';
import { Brand } from '../../ui/brand.tsx';
import { SignOutButton } from '../access/sign-out-button.tsx';

const SECTIONS = [
  { href: links.projects, text: 'Projects' },
  { href: links.findings, text: 'Findings' },
  { href: links.retests, text: 'Retests' },
  { href: links.keys, text: 'API keys' },
];

export function TopBar() {
  const me = useMe();
  const { path } = useAddress();
  const current = SECTIONS.find(({ href }) => href === `#${path}`)?.href ?? links.projects;

  return (
    <header class="top-bar">
      <a href={links.projects}>
        <Brand />
      </a>
      <nav class="tabs" aria-label="Main">
        {SECTIONS.map(({ href, text }) => (
          <a key={href} href={href} aria-current={href === current}>
            {text}
          </a>
        ))}
      </nav>
      <div class="who">
        {me.key.read_only && <Badge>Read-only</Badge>}
        <Avatar name={me.name} />
        <span class="who-name" title={me.email}>
          {me.name}
        </span>
        <SignOutButton />
      </div>
    </header>
  );
}
