import type { ComponentChildren, ComponentProps } from 'preact';
import { FormDialog } from './dialog.tsx';
import { DialogButton } from './dialog-button.tsx';

interface Props extends Omit<ComponentProps<typeof DialogButton>, 'dialog'> {
  /** Names the thing that is acted on. */
  question: string;
  consequence: ComponentChildren;
  submit: string;
  action(): Promise<unknown>;
}

/** For an action that takes something away, and so asks first. */
export function ConfirmButton({ question, consequence, submit, action, ...look }: Props) {
  const dialog = (close: () => void) => (
    <FormDialog danger title={question} submit={submit} action={action} onClose={close}>
      <p class="muted">{consequence}</p>
    </FormDialog>
  );
  return <DialogButton {...look} dialog={dialog} />;
}
