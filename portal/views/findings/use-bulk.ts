import { useState } from 'preact/hooks';
import type { FindingItem } from '../../api/types.ts';
import { observable } from '../../state/observable.ts';
import { useLifetime } from '../../state/use-lifetime.ts';
import { toast } from '../../ui/toast.tsx';
import { describe, type Outcome, sendInBatches } from './batches.ts';
import type { BulkChange, Step } from './bulk-changes.ts';
import type { Selection } from './use-selection.ts';

/** Counts the bulk changes. A list loads again with each, also when an undo outlives the list that offered it. */
export const bulkChanges = observable(0);

export const announceChange = () => bulkChanges.set(bulkChanges.get() + 1);

/** Changes the selected findings, and says what became of them. It stops once its dialog is closed. */
export function useBulk(selection: Selection) {
  const [share, setShare] = useState<number>();
  const stop = useLifetime();

  async function run({ verb, send, size, reverse }: BulkChange) {
    const outcome = await sendInBatches(selection.findings, send, { size, stop, onProgress: setShare });
    setShare(undefined);
    const { done, gone, unsure, untouched, error } = outcome;
    // The dialog stays for an input to be corrected.
    if (error && !stop.aborted && untouched.length === selection.findings.length) throw error;

    selection.set([...done, ...gone], false);
    selection.showRefused(outcome.refused);
    announceChange();
    const reached = [...done, ...unsure];
    toast(describe(outcome, verb), {
      failed: done.length + gone.length < selection.findings.length,
      undo: reverse && reached.length > 0 ? undoing(reverse(reached)) : undefined,
    });
  }

  return { share, run };
}

/** After a failure, the next try goes on with what is left. */
function undoing(steps: Step[]): () => Promise<void> {
  const total: Outcome<FindingItem> = { done: [], gone: [], refused: [], unsure: [], untouched: [] };
  return async () => {
    for (const step of steps) {
      const { done, gone, refused, unsure, untouched, error } = await sendInBatches(step.findings, step.send);
      total.done = total.done.concat(done);
      total.gone = total.gone.concat(gone);
      total.refused = total.refused.concat(refused);
      step.findings = [...unsure, ...untouched];
      if (error) {
        if (total.done.length > 0) announceChange();
        throw error;
      }
    }
    announceChange();
    const [refusal] = total.refused;
    toast(`${describe(total, 'put back')} ${refusal?.message ?? ''}`.trim(), { failed: refusal !== undefined });
  };
}
