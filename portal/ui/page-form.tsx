import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useAction } from '../state/use-action.ts';
import { useNavigation } from '../state/use-navigation.ts';
import { Button, LinkButton } from './button.tsx';
import { ConfirmButton } from './confirm-button.tsx';
import { Form, FormError } from './form.tsx';
import { Notice } from './notice.tsx';
import { toast } from './toast.tsx';
import type { Edits } from './use-edits.ts';

interface Props<Values extends object> {
  edits: Edits<Values>;
  labelOf(name: keyof Values): string;
  /** A value in words, where it is not text already. */
  describe?(name: keyof Values, values: Values): string | undefined;
  submit: string;
  saved: string;
  /** Gives the address to go on to. */
  send(values: Partial<Values>, ifMatch?: string): Promise<string>;
  cancelTo: string;
  children: ComponentChildren;
}

/** A form that fills a page: its columns of fields, any clashes above them, and the bar that saves. */
export function PageForm<Values extends object>(props: Props<Values>) {
  const { edits, submit, saved, send, cancelTo, children } = props;
  const { go } = useNavigation();

  const { run, busy, error } = useAction(async () => {
    const next = await edits.save(send);
    toast(saved);
    go(next);
  });

  async function discard() {
    edits.draft.discard();
    go(cancelTo);
  }

  return (
    <Form onSubmit={run} error={error}>
      {edits.draft.wasRestored && <Notice tone="warning">These are your unsaved changes from earlier.</Notice>}
      {edits.clashes.map((name) => (
        <Clash key={name} name={name} {...props} />
      ))}
      {/* Locked during a save, since anything typed then would be dropped once it succeeds. */}
      <fieldset class="columns" disabled={busy}>
        {children}
      </fieldset>
      <div class="action-bar">
        <FormError />
        <div class="actions end">
          {edits.draft.isEdited ? (
            <ConfirmButton
              question="Discard your changes?"
              consequence="What you typed here has not been saved."
              submit="Discard"
              action={discard}
            >
              Cancel
            </ConfirmButton>
          ) : (
            <LinkButton href={cancelTo}>Cancel</LinkButton>
          )}
          <Button kind="primary" busy={busy}>
            {submit}
          </Button>
        </div>
      </div>
    </Form>
  );
}

function Clash<Values extends object>({ name, edits, labelOf, describe }: Props<Values> & { name: keyof Values }) {
  const card = useRef<HTMLElement>(null);
  useEffect(() => card.current?.focus(), []);
  const theirs = describe?.(name, edits.stored) ?? String(edits.stored[name]);
  return (
    <section ref={card} class="card conflict stack" tabIndex={-1} aria-label={`Clash: ${labelOf(name)}`}>
      <h2>{labelOf(name)} was changed while you were editing</h2>
      <pre>{theirs || '(empty)'}</pre>
      <div class="actions">
        <Button onClick={() => edits.settle(name, 'mine')}>Keep mine</Button>
        <Button onClick={() => edits.settle(name, 'theirs')}>Use this version</Button>
      </div>
    </section>
  );
}
