import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useLoad } from '../../state/use-load.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/section.tsx';
import { KeyRow } from '../account/key-row.tsx';

/** Whoever makes a key sees it, so a leaver may still hold these when their own are gone. */
export function useKeysForOthers(makerId: number | string) {
  return useLoad(async (signal) => {
    const { data } = await call('listKeys', { query: { created_by: makerId }, signal });
    const keys = data.filter(({ user_id }) => user_id !== Number(makerId));
    const users = keys.length > 0 ? (await call('listUsers', { signal })).data : [];
    const nameOf = (userId: number) => users.find(({ id }) => id === userId)?.name ?? `user ${userId}`;
    return keys.map((key) => ({ ...key, owner: nameOf(key.user_id) }));
  }, []);
}

export function KeysForOthers({ makerId }: { makerId: number | string }) {
  const load = useKeysForOthers(makerId);
  if (!load.error && !load.value?.length) return null;
  return (
    <Panel title="Keys that they made for others">
      <Loaded load={load}>
        {(keys) => (
          <ul class="rows">
            {keys.map((key) => (
              <KeyRow key={key.id} item={key} onRevoked={load.reload}>
                <a href={links.user(key.user_id)}>{key.owner}</a>
              </KeyRow>
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}
