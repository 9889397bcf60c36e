import { links } from '../../links.ts';
import { type Right, useMe, useRights } from '../../session/me.ts';
import { useAddress } from '../../state/address.ts';
import { Avatar } from '../../ui/avatar.tsx';
import { Badge } from '../../ui/badges.tsx';
import { Brand } from '../../ui/brand.tsx';
import { SignOutButton } from '../access/sign-out-button.tsx';

const SECTIONS: { href: string; text: string; needs?: Right }[] = [
  { href: links.home, text: 'Overview' },
  { href: links.projects, text: 'Projects' },
  { href: links.findings, text: 'Findings' },
  { href: links.retests, text: 'Retests' },
  { href: links.clients, text: 'Clients', needs: 'isStaff' },
  { href: links.templates, text: 'Templates', needs: 'isStaff' },
  { href: links.staff, text: 'Firm', needs: 'isManagement' },
  { href: links.keys, text: 'Account' },
];

const areaOf = (address: string) => address.split('/')[1];

/** The fragment is the portal's address, so the browser must not follow this link. */
function skipToContent(event: Event) {
  event.preventDefault();
  document.querySelector<HTMLElement>('main h1')?.focus();
}

export function TopBar() {
  const me = useMe();
  const rights = useRights();
  const { path } = useAddress();
  const sections = SECTIONS.filter(({ needs }) => !needs || rights[needs]);
  // One finding belongs to its project, and not to the list of all findings.
  const area = path.startsWith('/findings/') ? undefined : areaOf(path);
  const current = sections.find(({ href }) => areaOf(href) === area)?.href ?? links.projects;

  return (
    <header class="top-bar">
      <a class="button plain skip-link" href={location.hash || links.home} onClick={skipToContent}>
        Skip to content
      </a>
      <a href={links.home}>
        <Brand />
      </a>
      <nav class="tabs" aria-label="Main">
        {sections.map(({ href, text }) => (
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
