import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './icon.tsx';

interface Look {
  kind?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: IconName;
  children?: ComponentChildren;
}

interface Props extends Look {
  /** Without it, the button submits its form. */
  onClick?(): void;
  /** For a button whose own text does not say enough. */
  label?: string;
  busy?: boolean;
  disabled?: boolean;
}

/** A busy button is not `disabled`, which would take the keyboard's focus away from it. */
export function Button({ kind = 'plain', icon, label, busy, disabled, onClick, children }: Props) {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={`button ${kind}`}
      aria-label={label}
      aria-disabled={busy || undefined}
      disabled={disabled}
      onClick={() => onClick?.()}
    >
      {busy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function LinkButton({ kind = 'plain', icon, href, children }: Look & { href: string }) {
  return (
    <a class={`button ${kind}`} href={href}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}
