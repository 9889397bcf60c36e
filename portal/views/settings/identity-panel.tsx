import { call } from '../../api/call.ts';
import { loadBranding } from '../../session/branding.ts';
import { useRights } from '../../session/me.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { type Control, Select, TextField } from '../../ui/fields.tsx';
import { Facts } from '../../ui/section.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { LANGUAGE_LABELS } from '../reports/report-labels.ts';
import { SettingPanel, type SettingsProps } from './setting-panel.tsx';

const PAPER_LABELS = { A4: 'A4', Letter: 'US Letter' };

const ASSAY_GREEN = '#0f5c55';

export function IdentityPanel(props: SettingsProps) {
  const { administers } = useRights();
  const { firm_name, accent_color, paper, language } = props.settings;
  return (
    <SettingPanel title="Identity" dialog={administers && ((close) => <IdentityDialog {...props} onClose={close} />)}>
      <Facts
        facts={[
          ["Firm's name", firm_name ?? 'Not set'],
          ['Accent colour', accent_color ?? "Assay's own"],
          ['Paper', PAPER_LABELS[paper]],
          ['Language of reports', LANGUAGE_LABELS[language]],
        ]}
      />
    </SettingPanel>
  );
}

function IdentityDialog({ settings, onSaved, onClose }: SettingsProps & { onClose(): void }) {
  const { firm_name, accent_color, paper, language } = settings;
  const { changes, bind } = useFields({
    firm_name: firm_name ?? '',
    accent_color: accent_color ?? '',
    paper,
    language,
  });

  async function save() {
    await call('updateSettings', { body: changes });
    onSaved();
    await loadBranding();
  }

  return (
    <FormDialog title="Identity" submit="Save" action={save} onClose={onClose}>
      <TextField
        label="Firm's name"
        hint="Reports and mail carry it, and so does the sign-in page, which anyone can open."
        {...bind('firm_name')}
      />
      <ColorField label="Accent colour" {...bind('accent_color')} />
      <div class="field-pairs">
        <Select label="Paper" options={PAPER_LABELS} {...bind('paper')} />
        <Select label="Language of reports" options={LANGUAGE_LABELS} {...bind('language')} />
      </div>
    </FormDialog>
  );
}

function ColorField(props: Control<string>) {
  const { label, value, onChange } = props;
  return (
    <div class="color-field">
      <TextField
        {...props}
        placeholder={ASSAY_GREEN}
        hint="Where text in it would be hard to read, a darker or lighter shade is used."
      />
      <input
        type="color"
        aria-label={`Pick: ${label}`}
        value={/^#[\da-f]{6}$/i.test(value) ? value : ASSAY_GREEN}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}
