import { useEffect } from 'preact/hooks';
import { asError } from '../api/api-error.ts';
import { observable, useObservable } from '../state/observable.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from './button.tsx';
import { Icon } from './icon.tsx';

const SHOWN_MS = 5000;

interface Toast {
  message: string;
  failed?: boolean;
  undo?(): Promise<void>;
}

const current = observable<Toast | undefined>(undefined);

const dismiss = () => current.set(undefined);

export function toast(message: string, options: Omit<Toast, 'message'> = {}): void {
  current.set({ message, ...options });
}

/** A toast that reports a failure or offers an undo stays until it is dismissed. */
export function Toasts() {
  const shown = useObservable(current);

  useEffect(() => {
    const timer = shown && !shown.failed && !shown.undo ? setTimeout(dismiss, SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);

  useEffect(() => dismiss, []);

  // An undo that fails stays on offer.
  const undoing = useAction(async () => {
    try {
      await shown?.undo?.();
      if (current.get() === shown) dismiss();
    } catch (error) {
      toast(`Not undone yet. ${asError(error).message}`, { failed: true, undo: shown?.undo });
    }
  });

  return (
    <div class="toasts" role="status">
      {shown && (
        <div class="toast">
          <Icon name={shown.failed ? 'alert' : 'check'} />
          <span>{shown.message}</span>
          {shown.undo && (
            <Button kind="quiet" busy={undoing.busy} onClick={undoing.run}>
              Undo
            </Button>
          )}
          <Button kind="quiet" icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
