import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Secret } from '../../ui/secret.tsx';
import { Panel } from '../../ui/section.tsx';
import { KeyRow } from './key-row.tsx';
import { NewKeyDialog } from './new-key-dialog.tsx';

/** The user's own keys, or for an admin those of `owner`. */
export function KeyList({ owner }: { owner?: { id: number; name: string } }) {
  const { writes } = useRights();
  const load = useLoad((signal) => call('listKeys', { query: { user_id: owner?.id }, signal }), []);
  const [fresh, setFresh] = useState<{ id: number; name: string; key: string }>();

  function show(created: typeof fresh) {
    setFresh(created);
    load.reload();
  }

  const create = writes && (
    <DialogButton icon="plus" dialog={(close) => <NewKeyDialog owner={owner} onCreated={show} onClose={close} />}>
      New key
    </DialogButton>
  );

  return (
    <>
      {fresh && (
        <Notice tone="good">
          <div class="stack tight">
            <p>Copy “{fresh.name}” now. It is not shown again.</p>
            <Secret value={fresh.key} />
          </div>
        </Notice>
      )}
      <Panel title={owner ? 'Keys and sessions' : 'Your keys and sessions'} action={create}>
        <Loaded load={load}>
          {({ data }) =>
            data.length === 0 ? (
              <p class="panel-note">None. Signing in makes a key that lasts 12 hours.</p>
            ) : (
              <ul class="rows">
                {data.map((item) => (
                  <KeyRow key={item.id} item={item} onRevoked={() => show(item.id === fresh?.id ? undefined : fresh)} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}
