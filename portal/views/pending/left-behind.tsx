import { openDrafts } from '../../state/drafts.ts';
import { useObservable } from '../../state/observable.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { UnsavedText, useOwnDrafts } from './unsaved-text.tsx';

/** On every page: the text that the user typed elsewhere and has not saved. */
export function LeftBehind() {
  const open = useObservable(openDrafts);
  const left = useOwnDrafts().filter(({ id }) => !open.includes(id));
  const [first] = left;
  if (!first) return null;

  const list = (close: () => void) => (
    <Dialog title="Unsaved text" onClose={close}>
      <div class="stack">
        {left.map((draft) => (
          <UnsavedText key={draft.id} draft={draft} onLeave={close} />
        ))}
        <div class="actions end">
          <Button onClick={close}>Close</Button>
        </div>
      </div>
    </Dialog>
  );

  return (
    <Notice tone="warning">
      <div class="spread wraps">
        <span>You have unsaved text{left.length > 1 ? ` in ${left.length} places.` : `: ${first.label}.`}</span>
        <DialogButton dialog={list}>Show it</DialogButton>
      </div>
    </Notice>
  );
}
