import { beginSso } from '../../session/sso.ts';
import { useAction } from '../../state/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';

export function SsoButton({ text, kind = 'primary' }: { text: string; kind?: 'primary' | 'plain' }) {
  const { run, busy, error } = useAction(beginSso);
  return (
    <>
      <ErrorNotice error={error} />
      <Button kind={kind} icon="key" busy={busy} onClick={run}>
        {text}
      </Button>
    </>
  );
}
