import { useState } from 'preact/hooks';
import { ActionButton } from './action-button.tsx';

export function Secret({ value }: { value: string }) {
  const [copied, setCopied] = useState<string>();
  return (
    <div class="secret">
      <code>{value}</code>
      <ActionButton action={() => navigator.clipboard.writeText(value).then(() => setCopied(value))}>
        {copied === value ? 'Copied' : 'Copy'}
      </ActionButton>
    </div>
  );
}
