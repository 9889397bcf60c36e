import { call } from '../../api/call.ts';
import type { Finding } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { toast } from '../../ui/toast.tsx';

export function SaveAsTemplate({ finding: { uuid, title } }: { finding: Finding }) {
  const { go } = useNavigation();

  async function save() {
    const { data } = await call('createTemplateFromFinding', { path: { finding_uuid: uuid } });
    toast('Template saved.');
    go(links.template(data.id));
  }

  const dialog = (close: () => void) => (
    <FormDialog title={`Save “${title}” as a template?`} submit="Save as a template" action={save} onClose={close}>
      <p class="muted">Its hosts, proof of concept, HTTP excerpts, evidence and internal notes are left out.</p>
      <Notice tone="warning">
        All staff can read templates. Check that its title, other texts and extra fields do not give the client away.
      </Notice>
    </FormDialog>
  );
  return (
    <DialogButton kind="quiet" dialog={dialog}>
      Save as a template
    </DialogButton>
  );
}
