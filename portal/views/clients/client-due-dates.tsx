import { call } from '../../api/call.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { DaysFacts, DaysFields, typedDays } from '../settings/days-to-fix.tsx';
import { SettingPanel } from '../settings/setting-panel.tsx';
import type { Client } from './client-dialog.tsx';

interface Props {
  client: Client;
  onSaved(): void;
}

export function ClientDueDates({ client, onSaved }: Props) {
  const { publishes } = useRights();
  const settings = useLoad((signal) => call('getSettings', { signal }), []);
  return (
    <Loaded load={settings}>
      {({ data: firm }) => {
        const days = client.sla_days ?? firm.sla_days;
        const dialog = (close: () => void) => <Change client={client} days={days} onSaved={onSaved} onClose={close} />;
        return (
          <SettingPanel title="Due dates" dialog={publishes && dialog}>
            <DaysFacts days={days} />
            <small>{client.sla_days ? 'Set for this client.' : "As in the firm's settings."}</small>
          </SettingPanel>
        );
      }}
    </Loaded>
  );
}

function Change({ client, days, onSaved, onClose }: Props & { days: Client['sla_days']; onClose(): void }) {
  const { values, bind } = useFields({ hasOwn: client.sla_days !== null, sla_days: typedDays(days) });
  const body = { sla_days: values.hasOwn ? values.sla_days : null };
  const save = () => call('updateClient', { path: { client_id: client.id }, body }).then(onSaved);
  return (
    <FormDialog title={`Due dates for ${client.company_name}`} submit="Save" action={save} onClose={onClose}>
      <Checkbox label="Set its own, in place of the firm's" {...bind('hasOwn')} />
      {values.hasOwn && <DaysFields {...bind('sla_days')} />}
    </FormDialog>
  );
}
