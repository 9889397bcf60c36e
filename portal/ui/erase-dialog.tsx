import type { ComponentChildren } from 'preact';
import { ApiError } from '../api/api-error.ts';
import type { Progress } from '../api/types.ts';
import { FormDialog } from './dialog.tsx';
import { TextField } from './fields.tsx';
import { Notice } from './notice.tsx';
import { CallProgress } from './progress.tsx';
import { useFields } from './use-fields.ts';

interface Props {
  title: string;
  /** What to type, in words. */
  label: string;
  /** What to type, exactly. Without it, the API judges. */
  expected?: string;
  erase(typed: string): Promise<unknown>;
  progress?: Progress;
  onClose(): void;
  children: ComponentChildren;
}

/** Erasure cannot be undone, so a click is not enough. */
export function EraseDialog({ title, label, expected, erase, progress, onClose, children }: Props) {
  const { values, bind } = useFields({ confirm: '' });

  async function eraseIfConfirmed() {
    const typed = values.confirm.trim();
    if (expected !== undefined && typed !== expected) {
      throw new ApiError(422, 'Nothing was erased.', {
        fields: { confirm: [`Type “${expected}” exactly. Nothing was erased.`] },
      });
    }
    await erase(typed);
  }

  return (
    <FormDialog danger title={title} submit="Erase for good" action={eraseIfConfirmed} onClose={onClose}>
      <Notice tone="warning">{children} This cannot be undone. Backups made earlier still hold it.</Notice>
      <TextField label={label} hint={expected && `Type “${expected}” to confirm.`} required {...bind('confirm')} />
      {progress && <CallProgress progress={progress} working="Erasing…" />}
    </FormDialog>
  );
}
