import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { branding } from '../session/branding.ts';
import { useObservable } from '../state/observable.ts';

/** Takes the focus as a page opens, so that the keyboard and a screen reader start from the top. */
export function Title({ text, tab = text }: { text: string; tab?: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  const firm = useObservable(branding)?.firm_name ?? 'Assay';
  useEffect(() => {
    document.title = `${tab} · ${firm}`;
  }, [tab, firm]);
  useEffect(() => {
    if (!document.activeElement?.matches('input, textarea')) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {text}
    </h1>
  );
}

interface Props {
  title: string;
  /** The tab's title goes into the browser's history, which outlives the session. */
  tab?: string;
  trail?: { href: string; text: string }[];
  detail?: ComponentChildren;
  children?: ComponentChildren;
}

export function PageHeader({ title, tab, trail, detail, children }: Props) {
  return (
    <div class="page-header">
      {trail && (
        <nav class="trail" aria-label="Breadcrumb">
          {trail.map(({ href, text }) => (
            <a key={href} href={href}>
              {text}
            </a>
          ))}
        </nav>
      )}
      <div class="page-title">
        <Title text={title} tab={tab} />
        {detail && <div class="detail">{detail}</div>}
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}
