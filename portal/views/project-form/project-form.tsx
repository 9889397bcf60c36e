import type { ComponentProps } from 'preact';
import { useRights } from '../../session/me.ts';
import { PROJECT_STATUS_LABELS } from '../../text/labels.ts';
import { Checkbox, optionsOf, Select, TextArea, TextField } from '../../ui/fields.tsx';
import { PageForm } from '../../ui/page-form.tsx';
import { MarkdownField } from '../editor/markdown-field.tsx';
import type { Choices } from './choices.ts';
import { PROJECT_LABELS, type ProjectValues } from './project-values.ts';

type Props = Omit<ComponentProps<typeof PageForm<ProjectValues>>, 'labelOf' | 'children'> & { choices: Choices };

export function ProjectForm({ choices, ...form }: Props) {
  const { isAdmin } = useRights();
  const bind = <Name extends keyof ProjectValues>(name: Name) => ({
    ...form.edits.bind(name),
    label: PROJECT_LABELS[name],
  });
  const clients = optionsOf(choices.clients, 'No client');
  const types = optionsOf(choices.types);
  const teams = optionsOf(choices.teams, isAdmin ? 'No team' : undefined);

  function describe(name: keyof ProjectValues, values: ProjectValues) {
    const words: Partial<Record<typeof name, string>> = {
      client_id: clients.get(values.client_id),
      type_id: types.get(values.type_id),
      team_id: teams.get(values.team_id),
      status: PROJECT_STATUS_LABELS[values.status],
    };
    return words[name];
  }

  return (
    <PageForm {...form} labelOf={(name) => PROJECT_LABELS[name]} describe={describe}>
      <div class="card sheet stack">
        <TextField {...bind('name')} required />
        <MarkdownField {...bind('description')} />
        <TextArea
          {...bind('in_scope')}
          name="scope.in_scope"
          code
          hint="One host, address, network or URL on each line."
        />
        <TextArea {...bind('out_of_scope')} name="scope.out_of_scope" code />
        <MarkdownField {...bind('executive_summary')} />
      </div>
      <div class="card stack">
        <Select {...bind('client_id')} options={clients} />
        <Checkbox {...bind('client_visible')} hint="Its portal users see the project, and all findings but drafts." />
        <Checkbox {...bind('review_required')} hint="A finding leaves draft only when a colleague approves it." />
        <Select {...bind('type_id')} options={types} />
        <Select {...bind('team_id')} options={teams} hint="The team's managers run the project." />
        <Select {...bind('status')} options={PROJECT_STATUS_LABELS} />
        <TextField {...bind('start_date')} type="date" />
        <TextField {...bind('end_date')} type="date" />
      </div>
    </PageForm>
  );
}
