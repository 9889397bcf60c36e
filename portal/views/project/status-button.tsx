import { call } from '../../api/call.ts';
import type { Project } from '../../api/types.ts';
import { useRights } from '../../session/me.ts';
import { keysOf, PROJECT_STATUS_LABELS } from '../../text/labels.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Select } from '../../ui/fields.tsx';
import { useFields } from '../../ui/use-fields.ts';

interface Props {
  project: Project;
  onChanged(): void;
}

/** The one thing about a project that its testers may change. Archiving is for managers and admins. */
export function StatusButton(props: Props) {
  const { isManagement } = useRights();
  if (!isManagement && props.project.status === 'archived') return null;
  return <DialogButton dialog={(close) => <StatusDialog {...props} onClose={close} />}>Change status</DialogButton>;
}

function StatusDialog({ project, onChanged, onClose }: Props & { onClose(): void }) {
  const { isManagement } = useRights();
  const { values, bind } = useFields({ status: project.status });
  const options = new Map(keysOf(PROJECT_STATUS_LABELS).map((status) => [status, PROJECT_STATUS_LABELS[status]]));
  if (!isManagement) options.delete('archived');

  const save = () => call('setProjectStatus', { path: { project_uuid: project.uuid }, body: values }).then(onChanged);
  return (
    <FormDialog title={`Status of “${project.name}”`} submit="Save" action={save} onClose={onClose}>
      <Select label="Status" options={options} {...bind('status')} />
    </FormDialog>
  );
}
