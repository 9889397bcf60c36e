import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FindingItem } from '../../api/types.ts';
import type { Outcome } from './batches.ts';

export type Selection = ReturnType<typeof useSelection>;

const byUuid = (findings: FindingItem[]) => new Map(findings.map((finding) => [finding.uuid, finding]));

/** Lasts across pages. Other filters drop it, so that nothing is changed that the list no longer shows. */
export function useSelection(filters: object, loadMatches: () => Promise<FindingItem[]>) {
  const [selected, setSelected] = useState(byUuid([]));
  const [refused, showRefused] = useState<Outcome<FindingItem>['refused']>([]);

  function clear() {
    setSelected(byUuid([]));
    showRefused([]);
  }

  const scope = JSON.stringify(filters);
  const latestScope = useRef(scope);
  useLayoutEffect(() => {
    latestScope.current = scope;
    clear();
  }, [scope]);

  return {
    /** As they were when selected, which is what an undo puts back. */
    findings: [...selected.values()],
    has: ({ uuid }: FindingItem) => selected.has(uuid),
    /** Those that the last bulk change could not be made to. */
    refused,
    showRefused,
    clear,
    set(findings: FindingItem[], chosen: boolean) {
      setSelected((current) => {
        const next = new Map(current);
        for (const finding of findings) {
          if (chosen) next.set(finding.uuid, finding);
          else next.delete(finding.uuid);
        }
        return next;
      });
    },
    async selectAllMatches() {
      const matches = await loadMatches();
      if (latestScope.current === scope) setSelected(byUuid(matches));
    },
  };
}
