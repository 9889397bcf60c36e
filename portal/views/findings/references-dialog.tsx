import { call } from '../../api/call.ts';
import { counted } from '../../text/format.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/fields.tsx';
import { toast } from '../../ui/toast.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { announceChange } from './use-bulk.ts';

interface Props {
  projectUuid: string;
  /** The references that some of its findings have already. */
  known: (string | null)[];
  onClose(): void;
}

export function ReferencesDialog({ projectUuid, known, onClose }: Props) {
  const [usual = ''] = known.flatMap((reference) => /^(.+)-\d+$/.exec(reference ?? '')?.[1] ?? []);
  const { values, bind } = useFields({ prefix: usual });
  const example = values.prefix.trim() || 'WEB';

  async function assign() {
    const { updated_count } = await call('assignReferences', { path: { project_uuid: projectUuid }, body: values });
    announceChange();
    toast(
      updated_count === 0
        ? 'No released finding lacks a reference. Drafts get none.'
        : `${counted(updated_count, 'finding')} got a reference.`,
    );
  }

  return (
    <FormDialog title="Give findings references" submit="Give references" action={assign} onClose={onClose}>
      <p class="muted">
        A reference stands in place of a finding's number, here and in reports. Each released finding that has none gets
        one, highest risk first.
      </p>
      <TextField label="Prefix" hint={`For ${example}-01, ${example}-02 and so on.`} required {...bind('prefix')} />
    </FormDialog>
  );
}
