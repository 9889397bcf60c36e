import { useMe } from '../../session/me.ts';
import { go } from '../../state/address.ts';
import { type Draft, discardDraft, drafts } from '../../state/drafts.ts';
import { useObservable } from '../../state/observable.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Button } from '../../ui/button.tsx';
import { toast } from '../../ui/toast.tsx';

export type OwnDraft = Draft & { id: string };

export function useOwnDrafts(): OwnDraft[] {
  const me = useMe();
  const all = Object.entries(useObservable(drafts)).map(([id, draft]) => ({ ...draft, id }));
  return all.filter(({ userId }) => userId === me.id);
}

/** The text itself is here, since the page that it was typed on may be gone. */
export function UnsavedText({ draft: { id, label, link, text }, onLeave }: { draft: OwnDraft; onLeave(): void }) {
  function open() {
    onLeave();
    go(link);
  }

  return (
    <div class="stack tight">
      <label class="field">
        <strong>{label}</strong>
        <textarea readOnly rows={4} value={text} spellcheck={false} />
      </label>
      <div class="actions">
        <Button label={`Go back to ${label}`} onClick={open}>
          Go back
        </Button>
        <ActionButton
          label={`Copy ${label}`}
          action={() => navigator.clipboard.writeText(text).then(() => toast('Copied.'))}
        >
          Copy
        </ActionButton>
        <Button kind="quiet" icon="trash" label={`Discard ${label}`} onClick={() => discardDraft(id)}>
          Discard
        </Button>
      </div>
    </div>
  );
}
