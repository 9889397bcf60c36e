import { call } from '../../api/call.ts';
import { useRights } from '../../session/me.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { SettingPanel, type SettingsProps } from './setting-panel.tsx';

export function ReviewPanel(props: SettingsProps) {
  const { administers } = useRights();
  return (
    <SettingPanel title="Peer review" dialog={administers && ((close) => <ReviewDialog {...props} onClose={close} />)}>
      <p>
        {props.settings.review_required
          ? 'In a new project, a finding leaves draft only when a colleague approves it.'
          : 'In a new project, testers release their own findings. They may still ask for a review.'}
      </p>
      <small>A manager can choose otherwise for one project.</small>
    </SettingPanel>
  );
}

function ReviewDialog({ settings, onSaved, onClose }: SettingsProps & { onClose(): void }) {
  const { values: body, bind } = useFields({ review_required: settings.review_required });
  const save = () => call('updateSettings', { body }).then(onSaved);
  return (
    <FormDialog title="Peer review" submit="Save" action={save} onClose={onClose}>
      <Checkbox
        label="New projects require review"
        hint="A finding then leaves draft only when a colleague approves it. Existing projects are not changed."
        {...bind('review_required')}
      />
    </FormDialog>
  );
}
