import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FindingItem } from '../../api/types.ts';
import { counted } from '../../text/format.ts';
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

  const findings = [...selected.values()];
  const [projectUuid, ...otherProjects] = new Set(findings.map(({ project }) => project.uuid));

  return {
    /** As they were when selected, which is what an undo puts back. */
    findings,
    /** Absent if they are of several projects. */
    projectUuid: otherProjects.length === 0 ? projectUuid : undefined,
    has: ({ uuid }: FindingItem) => selected.has(uuid),
    /** Those that the last bulk change could not be made to. */
    refused,
    showRefused,
    clear,
    set(some: FindingItem[], chosen: boolean) {
      setSelected((current) => {
        const next = new Map(current);
        for (const finding of some) {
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

/** As a dialog's title names it. */
export function subjectOf({ findings }: Selection): string {
  const [only] = findings;
  return only && findings.length === 1 ? `“${only.title}”` : counted(findings.length, 'finding');
}
