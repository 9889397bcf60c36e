import type { ComponentChildren } from 'preact';
import { LIMITS } from '../../../shared/domain/limits.ts';
import { counted, formatCount } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Button } from '../../ui/button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { MergeDialog } from './merge-dialog.tsx';
import { ReviewManyDialog } from './review-many-dialog.tsx';
import { DeleteManyDialog, RestoreManyDialog, UpdateManyDialog } from './triage-dialogs.tsx';
import type { Selection } from './use-selection.ts';

interface Props {
  selection: Selection;
  matches: number;
  children: ComponentChildren;
}

export function TriageBar({ selection, matches, children }: Props) {
  const count = selection.findings.length;
  const isBin = selection.findings.some(({ deleted_at }) => deleted_at);
  return (
    <section class="action-bar triage" aria-label="Selected findings">
      {children}
      <strong>{counted(count, 'finding')} selected</strong>
      {count < matches && (
        <ActionButton kind="quiet" action={selection.selectAllMatches}>
          Select all {formatCount(matches)}
        </ActionButton>
      )}
      <Button kind="quiet" onClick={selection.clear}>
        Clear
      </Button>
      <div class="actions end">
        {isBin ? (
          <DialogButton kind="primary" dialog={(close) => <RestoreManyDialog selection={selection} onClose={close} />}>
            Restore
          </DialogButton>
        ) : (
          <Changes selection={selection} />
        )}
      </div>
    </section>
  );
}

function Changes({ selection }: { selection: Selection }) {
  const others = selection.findings.length - 1;
  return (
    <>
      <DialogButton dialog={(close) => <DeleteManyDialog selection={selection} onClose={close} />}>Delete</DialogButton>
      {selection.projectUuid && others > 0 && others <= LIMITS.mergedAtOnce && (
        <DialogButton dialog={(close) => <MergeDialog findings={selection.findings} onClose={close} />}>
          Merge
        </DialogButton>
      )}
      <DialogButton dialog={(close) => <ReviewManyDialog selection={selection} onClose={close} />}>Review</DialogButton>
      <DialogButton kind="primary" dialog={(close) => <UpdateManyDialog selection={selection} onClose={close} />}>
        Triage
      </DialogButton>
    </>
  );
}
