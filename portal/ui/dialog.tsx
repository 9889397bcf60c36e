import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../state/use-action.ts';
import { useLifetime } from '../state/use-lifetime.ts';
import { Button } from './button.tsx';
import { Form, FormError } from './form.tsx';

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser holds the focus inside it, and gives it back afterwards. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onCancel={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}

interface FormProps extends Props {
  submit: string;
  danger?: boolean;
  action(): Promise<unknown>;
  /** A further button, between Cancel and the one that submits. */
  besides?: ComponentChildren;
}

/** Closes once its action succeeds. After a failure it stays, with what was typed. */
export function FormDialog({ title, submit, danger, action, besides, onClose, children }: FormProps) {
  const lifetime = useLifetime();
  // One that was cancelled meanwhile must not close its successor.
  const { run, busy, error } = useAction(() => action().then(() => lifetime.aborted || onClose()));
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={run} error={error}>
        {children}
        <FormError />
        <div class="actions end">
          <Button onClick={onClose}>Cancel</Button>
          {besides}
          <Button kind={danger ? 'danger' : 'primary'} busy={busy}>
            {submit}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
