import type { ComponentChildren } from 'preact';
import type { Answer } from '../../api/types.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Panel } from '../../ui/section.tsx';

export interface SettingsProps {
  settings: Answer<'getSettings'>['data'];
  onSaved(): void;
}

interface Props {
  title: string;
  /** `false` for someone who may only read. */
  dialog: false | ((close: () => void) => ComponentChildren);
  children: ComponentChildren;
}

/** Says what is set now, and changes it in a dialog. */
export function SettingPanel({ title, dialog, children }: Props) {
  const edit = dialog && (
    <DialogButton icon="edit" label={`Change: ${title}`} dialog={dialog}>
      Change
    </DialogButton>
  );
  return (
    <Panel title={title} action={edit}>
      <div class="panel-body stack tight">{children}</div>
    </Panel>
  );
}
