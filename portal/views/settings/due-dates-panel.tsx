import { call } from '../../api/call.ts';
import { useRights } from '../../session/me.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { DaysFacts, DaysFields, typedDays } from './days-to-fix.tsx';
import { SettingPanel, type SettingsProps } from './setting-panel.tsx';

export function DueDatesPanel(props: SettingsProps) {
  const { administers } = useRights();
  return (
    <SettingPanel title="Due dates" dialog={administers && ((close) => <DueDatesDialog {...props} onClose={close} />)}>
      <DaysFacts days={props.settings.sla_days} />
      <small>A client can have its own, on its page.</small>
    </SettingPanel>
  );
}

function DueDatesDialog({ settings, onSaved, onClose }: SettingsProps & { onClose(): void }) {
  const { values: body, bind } = useFields({ sla_days: typedDays(settings.sla_days) });
  const save = () => call('updateSettings', { body }).then(onSaved);
  return (
    <FormDialog title="Due dates" submit="Save" action={save} onClose={onClose}>
      <DaysFields {...bind('sla_days')} />
    </FormDialog>
  );
}
