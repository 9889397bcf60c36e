import { call } from '../../api/call.ts';
import type { Item } from '../../api/types.ts';
import { useLoad } from '../../state/use-load.ts';
import { Diff, Swap } from './diff.tsx';
import { type Known, type Named, readable } from './readable.ts';

type FieldChanges = Item<'getFindingHistory'>['changes'];

/** Empty until they have come. A change is readable without their names. */
export function useCategories(): Named[] {
  return useLoad((signal) => call('listCategories', { signal }), []).value?.data ?? [];
}

interface Props {
  changes: FieldChanges;
  known: Known;
  /** The fields' names are then only read out. */
  bare?: boolean;
}

export function Changes({ changes, known, bare }: Props) {
  return (
    <dl class={bare ? 'changes bare' : 'changes'}>
      {Object.entries(changes).map(([name, { from, to, truncated }]) => {
        const [before, after] = [readable(name, from, known), readable(name, to, known)];
        return (
          <div key={name}>
            <dt class={bare ? 'unseen' : undefined}>{after.label}</dt>
            <dd>
              {after.form === 'value' ? (
                <Swap from={before.text} to={after.text} />
              ) : (
                <Diff from={before.text} to={after.text} code={after.form === 'code'} />
              )}
              {truncated && <small>Only the first 10,000 bytes are kept, so a change further on does not show.</small>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
