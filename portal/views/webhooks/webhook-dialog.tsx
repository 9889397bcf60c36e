import { EVENT_TYPES, matchesPattern, specOf } from '../../../shared/domain/events/catalogue.ts';
import { call } from '../../api/call.ts';
import type { Body } from '../../api/types.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, type Control, optionsOf, Select, TextField } from '../../ui/fields.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { FORMATS, type Webhook } from './webhook.tsx';

const URL_HINTS: Record<Webhook['format'], string> = {
  json: 'A public https address of yours.',
  slack: "The URL of a Slack app's incoming webhook.",
  teams: 'The URL of a Teams workflow that starts when a webhook request is received.',
};

interface Props {
  webhook?: Webhook;
  save(body: Body<'createWebhook'>): Promise<unknown>;
  onClose(): void;
}

export function WebhookDialog({ webhook, save, onClose }: Props) {
  const projects = useLoad((signal) => call('listProjects', { signal }), []);
  const { values, changes, bind } = useFields({
    url: webhook?.url ?? '',
    format: webhook?.format ?? 'json',
    project_id: String(webhook?.project_id ?? ''),
    events: webhook?.events ?? ['*'],
  });
  const projectOptions = optionsOf(projects.value?.data ?? [], 'All that you see');
  if (!projectOptions.has(values.project_id)) projectOptions.set(values.project_id, `Project ${values.project_id}`);

  return (
    <FormDialog
      title={webhook ? 'Edit webhook' : 'New webhook'}
      submit={webhook ? 'Save' : 'Create webhook'}
      action={() => save(webhook ? changes : values)}
      onClose={onClose}
    >
      <Select label="Format" options={FORMATS} {...bind('format')} />
      <TextField label="URL" required placeholder="https://" hint={URL_HINTS[values.format]} {...bind('url')} />
      <Select label="Projects" options={projectOptions} {...bind('project_id')} />
      <ErrorNotice error={projects.error} />
      <EventsField label="Events" {...bind('events')} />
    </FormDialog>
  );
}

function EventsField({ label, value: patterns, onChange }: Control<string[]>) {
  const { isStaff } = useRights();
  const hearsAll = patterns.includes('*');
  const chosen = EVENT_TYPES.filter((type) => patterns.some((pattern) => matchesPattern(pattern, type)));
  const offered = hearsAll ? [] : EVENT_TYPES.filter((type) => isStaff || !specOf(type).staffOnly);
  return (
    <fieldset>
      <legend>{label}</legend>
      <Checkbox label="All events" value={hearsAll} onChange={(all) => onChange(all ? ['*'] : [])} />
      {offered.map((type) => (
        <Checkbox
          key={type}
          label={specOf(type).headline}
          value={chosen.includes(type)}
          onChange={(wanted) => onChange(wanted ? [...chosen, type] : chosen.filter((other) => other !== type))}
        />
      ))}
    </fieldset>
  );
}
