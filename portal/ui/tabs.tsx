interface Props {
  label: string;
  tabs: { href: string; text: string }[];
  current: string;
}

export function Tabs({ label, tabs, current }: Props) {
  return (
    <nav class="tabs ruled" aria-label={label}>
      {tabs.map(({ href, text }) => (
        <a key={href} href={href} aria-current={href === current && 'page'}>
          {text}
        </a>
      ))}
    </nav>
  );
}
