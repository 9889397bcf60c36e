import { beginSso } from '../../session/sso.ts';
import { useAction } from '../../state/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';

export function SsoButton({ text = 'Staff: use single sign-on' }: { text?: string }) {
  const { run, busy, error } = useAction(beginSso);
  return (
    <>
      <ErrorNotice error={error} />
      <Button kind="primary" icon="key" busy={busy} onClick={run}>
        {text}
      </Button>
    </>
  );
}
