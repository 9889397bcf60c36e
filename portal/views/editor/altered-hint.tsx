import { useLoad } from '../../state/use-load.ts';
import { Button } from '../../ui/button.tsx';
import type { Control } from '../../ui/fields.tsx';

const PAUSE_MS = 400;

/** Other text needs no look, and no script for it. */
const MARKS = /[\\*_\]&]/;

async function look(text: string, signal: AbortSignal) {
  if (!MARKS.test(text)) return undefined;
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  signal.throwIfAborted();
  const { alteredWords, markedAsCode } = await import('../../markdown/alterations.ts');
  return { words: alteredWords(text), markedAsCode };
}

/** Points out a path or payload that Markdown would not show as typed, whenever the typing pauses. */
export function AlteredHint({ label, value, onChange }: Control<string>) {
  const found = useLoad((signal) => look(value, signal), [value]).value;
  const [first, ...others] = found?.words ?? [];
  return (
    <div class="altered-hint" aria-live="polite" data-tone="warning">
      {found && first && (
        <>
          <small>
            Readers will not see <code>{first}</code>
            {others.length > 0 && ` and ${others.length} more`} as typed.
          </small>
          <Button kind="quiet" label={`Mark as code: ${label}`} onClick={() => onChange(found.markedAsCode(value))}>
            Mark as code
          </Button>
        </>
      )}
    </div>
  );
}
