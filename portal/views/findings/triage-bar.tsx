import type { ComponentChildren } from 'preact';
import { counted, formatCount } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Button } from '../../ui/button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { DeleteManyDialog, UpdateManyDialog } from './triage-dialogs.tsx';
import type { Selection } from './use-selection.ts';

interface Props {
  selection: Selection;
  matches: number;
  children: ComponentChildren;
}

export function TriageBar({ selection, matches, children }: Props) {
  const count = selection.findings.length;
  return (
    <section class="action-bar triage" aria-label="Selected findings">
      {children}
      <strong>{counted(count, 'finding')} selected</strong>
      {count < matches && (
        <ActionButton kind="quiet" action={selection.selectAllMatches}>
          Select all {formatCount(matches)}
        </ActionButton>
      )}
      <div class="actions end">
        <Button kind="quiet" onClick={selection.clear}>
          Clear
        </Button>
        <DialogButton icon="trash" dialog={(close) => <DeleteManyDialog selection={selection} onClose={close} />}>
          Delete
        </DialogButton>
        <DialogButton
          kind="primary"
          icon="edit"
          dialog={(close) => <UpdateManyDialog selection={selection} onClose={close} />}
        >
          Triage
        </DialogButton>
      </div>
    </section>
  );
}
